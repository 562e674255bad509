from .problem import Problem

PROBLEMS: list[Problem] = []

"""The problems of survey_rounds.py."""

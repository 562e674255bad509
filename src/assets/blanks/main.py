# {{title}}
# {{url}}


def main() -> None:
    pass


main()

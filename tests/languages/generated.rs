//! The code that grundy writes, in each of its three languages.

use crate::support::{Desk, ROOT, Said, bare_workspace};
use rstest::rstest;

fn run(desk: &Desk, source: &str, input: &str) -> String {
    Said::by(desk.command(&format!("run --solution {source}")).write_stdin(input))
        .expect(0, &[])
        .stdout
}

#[rstest]
fn reading_code_takes_a_valid_input(#[values("rs", "cpp", "py")] language: &str) {
    let spec = "t; t times { n q; a[n]; n - 1 times { u v }; s; n times { b[n] }; q times { \"1\" x | \"2\" l r } }
        where 1 <= t, n, q <= 9; -1e18 <= a, b <= 1e18; tree (u, v); s is [a-z]{n}; 1 <= x, l, r <= n";
    let desk = Desk::workspace();
    desk.write_all(&[("problems/p/problem.toml", "format = 1"), ("problems/p/input.spec", spec)]);
    let source = format!("problems/p/main.{language}");
    desk.write(
        &source,
        desk.grundy(&format!("input code p --lang {language}")).expect(0, &[]).stdout,
    );
    assert_eq!(
        run(&desk, &source, &desk.grundy("input gen p --size max").expect(0, &[]).stdout),
        ""
    );
}

#[rstest]
fn a_guess_becomes_a_solution(#[values("rs", "cpp", "py")] language: &str) {
    let brute = "for _ in range(int(input())):
    ends = [end for _ in range(int(input()) - 1) for end in input().split()]
    print('Alice' if sum(ends.count(end) == 1 for end in ends) % 2 else 'Bob')";
    let desk = Desk::workspace();
    desk.write_all(&[
        ("problems/p/problem.toml", "format = 1"),
        ("problems/p/input.spec", "t; t times { n; n - 1 times { u v } } where 1 <= t <= 100; 2 <= n <= 1e5; sum n <= 1e5; tree (u, v)"),
        ("problems/p/brute.py", brute),
    ]);
    let source = format!("problems/p/main.{language}");
    desk.write(
        &source,
        desk.grundy(&format!("guess p --code --lang {language} --time 100")).expect(0, &[]).stdout,
    );
    for (shape, winner) in [("star", "Alice\n"), ("path", "Bob\n")] {
        assert_eq!(
            run(&desk, &source, &desk.grundy(&format!("input gen p --shape {shape}")).stdout),
            winner
        );
    }
}

/// Calls each function that guesses use, on the same arguments in each language.
#[test]
fn the_functions_of_guesses_agree() {
    let asset = |extension: &str| {
        std::fs::read_to_string(format!("{ROOT}/src/assets/guess/functions.{extension}")).unwrap()
    };
    let mut rust = asset("rs") + "fn main() {\n";
    let mut cpp = format!(
        "#include <bits/stdc++.h>\nusing namespace std;\nnamespace guess {{\n{}\n",
        asset("cpp")
    );
    cpp += "void show(Int x) { cout << (long long)x << '\\n'; }\nvoid show(List a) { for (Int x : a) show(x); }\nvoid all() {\n";
    let mut python = asset("py");
    // Both lists are trees too.
    for (list, number) in [("3, 1, 1, 2, 2, 5, 4, 2", 3), ("1, 2, 2, 3", 2), ("", 1), ("2, 1", 360)]
    {
        for line in asset("rs")
            .lines()
            .filter_map(|line| line.strip_prefix("pub fn "))
            .filter(|it| !it.starts_with("terms_up_to"))
        {
            let (name, rest) = line.split_once('(').unwrap();
            let has_list = rest.contains("&[Int]");
            let arguments = |open: &str, close: &str| match (has_list, rest.contains(',')) {
                (true, true) => format!("{open}{list}{close}, 1"),
                (true, false) => format!("{open}{list}{close}"),
                (false, true) => format!("{number}, 3"),
                (false, false) => (if name == "two_to_the" { 40 } else { number }).to_string(),
            };
            let [open, close] = if rest.contains("Vec<") { ["", ""] } else { ["[", "]"] };
            rust += &format!(
                "for x in {open}{name}({}){close} {{ println!(\"{{x}}\"); }}\n",
                arguments("&[", "]")
            );
            cpp += &format!("show({name}({}));\n", arguments("List{", "}"));
            python += &format!("for x in {open}{name}({}){close}: print(x)\n", arguments("[", "]"));
        }
    }
    let desk = bare_workspace();
    desk.write_all(&[
        ("a.rs", &(rust + "}")),
        ("a.cpp", &(cpp + "}}\nint main() { guess::all(); }")),
        ("a.py", &python),
    ]);
    let expected = run(&desk, "a.rs", "");
    assert!(expected.lines().count() > 400);
    assert_eq!(run(&desk, "a.cpp", ""), expected);
    assert_eq!(run(&desk, "a.py", ""), expected);
}

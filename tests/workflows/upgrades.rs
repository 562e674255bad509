//! Workspaces as commits 588ff17 and 2a0139d wrote them open, and can be brought up to this release.

use crate::support::status_of;
use crate::support::{Desk, ROOT};
use std::fs::{self, File};

/// The fixture holds what that release wrote besides the files that it supplied.
fn first_release() -> Desk {
    let desk = Desk::new();
    for zip in ["src/assets/supplied-588ff17.zip", "tests/fixtures/workspace-588ff17.zip"] {
        let file = File::open(format!("{ROOT}/{zip}")).unwrap();
        zip::ZipArchive::new(file).unwrap().extract(desk.path("")).unwrap();
    }
    desk
}

#[test]
fn it_opens_whole() {
    let desk = first_release();
    assert_eq!(status_of(&desk, "abc1_a"), "solved");
    assert_eq!(status_of(&desk, "bash-game"), "tried");
    desk.grundy("test a").expect(0, &["abc1_a", "3 s, 256 MiB", "2 of 2 cases"]);
    desk.grundy("test bash-game --samples").expect(1, &["WA"]);
    desk.grundy("bundle a").expect(0, &["mod grundy"]);
    desk.grundy("import downloads/a.json").expect(0, &["refreshed abc1_a"]);
    desk.grundy("import downloads/sums").expect(0, &["refreshed sums"]);
}

#[test]
fn edits_are_merged_and_the_rest_is_replaced() {
    let desk = first_release();
    let solution = "fn main() { print!(\"{}\", grundy::games::MINE); grundy::io::Output::stdout().line(grundy::io::Fixed(0.5, 1)); }";
    desk.write("problems/sums/main.rs", solution);
    desk.write(
        "src/games/mod.rs",
        desk.read("src/games/mod.rs") + "\n/// Mine.\npub const MINE: u8 = 7;\n",
    );
    desk.grundy("test sums").expect(1, &["CE", "grundy upgrade"]);
    desk.grundy("upgrade --dry-run")
        .expect(0, &["add      src/io/fixed.rs", "remove   src/io/extras.rs"]);
    assert!(!desk.path("src/io/fixed.rs").exists());
    desk.grundy("upgrade").expect(0, &["replace  src/io/input.rs"]);
    desk.grundy("run sums").expect(0, &["70.5"]);
    desk.grundy("upgrade").expect(0, &["up to date"]);
}

#[test]
fn a_conflict_leaves_the_users_file_and_a_library_that_builds() {
    let desk = first_release();
    let mine = desk
        .read("src/io/output.rs")
        .replace("buffer: Vec::new()", "buffer: Vec::with_capacity(9)");
    desk.write("src/io/output.rs", &mine);
    desk.grundy("upgrade").expect(2, &["conflict", "src/io/output.rs.merge"]);
    assert_eq!(desk.read("src/io/output.rs"), mine);
    desk.grundy("test a").expect(0, &[]);

    fs::copy(format!("{ROOT}/src/io/output.rs"), desk.path("src/io/output.rs.merge")).unwrap();
    desk.grundy("upgrade").expect(0, &["merge    src/io/output.rs"]);
    assert!(desk.path("src/io/fixed.rs").exists() && !desk.path("src/io/output.rs.merge").exists());
    desk.grundy("test a").expect(0, &[]);
}

/// The fixture's files under `src/` are those of its `.grundy/supplied.toml`.
fn second_release() -> Desk {
    let desk = Desk::new();
    let file = File::open(format!("{ROOT}/tests/fixtures/workspace-2a0139d.zip")).unwrap();
    zip::ZipArchive::new(file).unwrap().extract(desk.path("")).unwrap();
    let supplied: toml::Table = desk.read(".grundy/supplied.toml").parse().unwrap();
    for (name, text) in supplied["files"].as_table().unwrap() {
        desk.write(name, text.as_str().unwrap());
    }
    desk
}

#[test]
fn the_second_release_opens_whole() {
    let desk = second_release();
    for (name, status) in [("cf7_a", "solved"), ("sums", "solved"), ("mine", "solved")] {
        assert_eq!(status_of(&desk, name), status);
    }
    desk.grundy("test a").expect(0, &["cf7_a", "3 s, 256 MiB"]);
    desk.grundy("test mine").expect(0, &["4 s", "own-1"]);
    desk.grundy("test bash-game --samples").expect(1, &["WA"]);
    desk.grundy("bundle a").expect(0, &["mod grundy"]);
    desk.grundy("import downloads/a.json").expect(0, &["refreshed cf7_a"]);
    desk.grundy("import downloads/sums").expect(0, &["refreshed sums"]);
    desk.grundy("upgrade").expect(0, &["replace  src/games/nim.rs"]);
    desk.grundy("test a").expect(0, &[]);
}

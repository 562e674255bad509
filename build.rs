//! The tool embeds these folders, and macros cannot tell cargo that a file was added to one.

fn main() {
    for folder in ["problems", "testdata", "src", "docs"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}

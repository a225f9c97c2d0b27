//! Rust solutions that use the dependencies of their package.

use crate::support::Folder;

const SOURCE: &str =
    "use reader::numbers;\nfn main() { println!(\"{}\", numbers().iter().sum::<i64>()) }";

fn package() -> Folder {
    let folder = Folder::new();
    folder.write("src/bin/a.rs", SOURCE).write("tests/a/1.in", "2 3").write("tests/a/1.out", "5");
    folder.write(
        "lib/Cargo.toml",
        "[package]\nname = \"reader-rs\"\nversion = \"0.4.1\"\nedition = \"2021\"\n[lib]\n\
         name = \"reader\"\n[features]\nall = []",
    );
    folder.write(
        "lib/src/lib.rs",
        "#[cfg(feature = \"all\")] pub fn numbers() -> Vec<i64> {
            std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().map(|it| \
            it.parse().unwrap()).collect()
        }",
    );
    folder
}

#[test]
fn dependencies_are_built_once_and_named_by_paste() {
    let folder = package();
    folder.judge(&["a"]).exits(1).prints("Cargo.toml").prints("[dependencies]\nreader =");
    folder.write(
        "Cargo.toml",
        "[package]\nname = \"contest\"\nedition = \"2024\"\n[dependencies]\n\
         reader-rs = { path = \"lib\", features = [\"all\"] }",
    );
    folder
        .write("src/bin/b.rs", "broken")
        .judge(&["a", "--verbose"])
        .exits(0)
        .complains("cargo build");
    folder
        .write("src/bin/a.rs", format!("{SOURCE}\n// edited"))
        .judge(&["a", "--verbose"])
        .exits(0)
        .never_says("cargo build");
    folder.judge(&["paste", "a"]).exits(0).complains("must have these crates: reader-rs 0.4.1");
    assert!(!folder.path("target").exists() && !folder.path("Cargo.lock").exists());

    folder
        .write("lib/src/lib.rs", "pub fn numbers() -> Vec<i64> { vec![6] }")
        .judge(&["a"])
        .exits(1)
        .prints("printed `6`");
    folder
        .write("src/bin/a.rs", format!("use other::x;\n{SOURCE}"))
        .judge(&["a"])
        .exits(1)
        .prints("If `other` is a crate");
    folder
        .write("lib/src/lib.rs", "broken")
        .judge(&["a"])
        .exits(2)
        .complains("cannot build the dependencies");
}

const LET_CHAIN: &str = "fn main() { if let Some(n) = Some(5) && n > 0 { println!(\"{n}\") } }";

#[test]
fn a_package_gives_its_edition_and_default_features_to_a_solution_without_crates() {
    let folder = package();
    let static_mut = "static mut N: i32 = 5;\nfn main() { println!(\"{}\", unsafe { &N }) }";
    folder.write("Cargo.toml", "[package]\nname = \"c\"\nedition = \"2021\"");
    folder.earns("src/bin/a.rs", LET_CHAIN, "CE", "2024");
    folder.write("src/bin/a.rs", static_mut).judge(&["paste", "a"]).exits(0);
    folder.write(
        "Cargo.toml",
        "[workspace.package]\nedition = \"2024\"\n[package]\nname = \"c\"\n\
         edition.workspace = true\n\
         [features]\ndefault = [\"fast\"]\nfast = [\"five\"]\nfive = []\nsix = []",
    );
    folder.judge(&["paste", "a"]).exits(1).complains("static");
    folder.write("src/bin/a.rs", LET_CHAIN).judge(&["a"]).exits(0).never_says("note");
    let features = r#"fn main() { println!("{}",
        4 + cfg!(feature = "five") as u8 + cfg!(feature = "six") as u8) }"#;
    folder.earns("src/bin/a.rs", features, "AC", "");
}

#[test]
fn without_a_package_the_newest_edition_is_tried_and_named() {
    let folder = package();
    folder.write("src/bin/a.rs", LET_CHAIN).judge(&["a"]).exits(0).prints("built as edition 2024");
    folder.write("src/bin/a.rs", LET_CHAIN.replace("n > 0", "typo > 0"));
    folder.judge(&["a"]).exits(1).prints("typo").never_says("2024");
}

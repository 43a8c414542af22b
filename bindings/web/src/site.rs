//! Builds the page as a folder of static files: `cargo run -p plytree-web -- FOLDER`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "web";
const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let folder = match &arguments[..] {
        [folder] if !folder.to_string_lossy().starts_with('-') => folder,
        _ => bail!("name the folder to write, as in: cargo run -p plytree-web -- site"),
    };
    check_is_free(folder)?;
    let library = build_library()?;

    let package = Path::new(PACKAGE);
    copy_page(&package.join("../../src/page"), folder)?;
    // Its engine.js replaces the one that asks a server.
    copy_page(&package.join("page"), &folder.join("app"))?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(library).out_name("plytree").web(true)?.remove_name_section(true);
    bindgen.generate(folder.join("app"))?;
    println!("Wrote {}. Serve it with any web server.", folder.display());
    Ok(())
}

/// Fails if the folder has files, other than those of an earlier build.
fn check_is_free(folder: &Path) -> Result<()> {
    let is_empty = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    let is_ours = folder.join("app/plytree.js").exists();
    ensure!(is_empty || is_ours, "{} has other files: name a new folder", folder.display());
    Ok(())
}

/// Compiles this package's library for the browser, and gives its path.
fn build_library() -> Result<PathBuf> {
    // This program is in the folder of a profile, inside cargo's target folder.
    let program = env::current_exe()?;
    let targets = program.ancestors().nth(2).context("run this program by cargo run")?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(PACKAGE).args(["build", "--lib", "--target", TARGET, "--profile", PROFILE]);
    let status = cargo.arg("--target-dir").arg(targets).status()?;
    ensure!(
        status.success(),
        "the build failed. If it lacks its target, run: rustup target add {TARGET}"
    );
    Ok(targets.join(TARGET).join(PROFILE).join("plytree_web.wasm"))
}

/// Copies a folder, without its declarations of types.
fn copy_page(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to).with_context(|| format!("cannot make {}", to.display()))?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (path, copy) = (entry.path(), to.join(entry.file_name()));
        if path.is_dir() {
            copy_page(&path, &copy)?;
        } else if path.extension().is_none_or(|extension| extension != "ts") {
            fs::copy(&path, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
        }
    }
    Ok(())
}

//! Stages `notebooks/` where maturin can put it inside the wheel's package.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=notebooks");
    let staged = PathBuf::from(env::var_os("OUT_DIR").expect("set by cargo")).join("notebooks");
    if staged.exists() {
        fs::remove_dir_all(&staged)?;
    }
    fs::create_dir(&staged)?;
    for entry in fs::read_dir("notebooks")? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "ipynb") {
            fs::copy(entry.path(), staged.join(entry.file_name()))?;
        }
    }
    Ok(())
}

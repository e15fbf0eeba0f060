//! Has Linux itself enforce the rules for files.

use std::error::Error;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access as _, AccessFs, BitFlags, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
    make_bitflags, path_beneath_rules,
};

use super::{Access, FileRules};

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir});
// No symbolic link or pipe can be made, which might mislead the grader.
const WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{
    ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
});

/// Permanently, for this thread and those that it starts.
pub fn confine(files: &FileRules) -> Result<(), Box<dyn Error>> {
    let mut granted = Vec::new();
    for (path, access) in files.rules() {
        match access {
            Access::Write => granted.push((path.clone(), WRITE)),
            Access::Read => grant_reading(path, files, &mut granted),
            Access::Private | Access::None => {}
        }
    }
    let rules = granted.iter().flat_map(|(path, access)| path_beneath_rules([path], *access));
    let ruleset = Ruleset::default().handle_access(AccessFs::from_all(ABI::V5))?.create()?;
    match ruleset.add_rules(rules)?.restrict_self()?.ruleset {
        RulesetStatus::NotEnforced => Err("this system has no Landlock".into()),
        _ => Ok(()),
    }
}

/// Landlock can only allow. So a folder that holds a private one is allowed entry by entry.
fn grant_reading(path: &Path, files: &FileRules, granted: &mut Vec<(PathBuf, BitFlags<AccessFs>)>) {
    let private = || files.rules().iter().filter(|(_, access)| *access == Access::Private);
    if !private().any(|(other, _)| other.starts_with(path)) {
        granted.push((path.to_owned(), READ));
    } else if !private().any(|(other, _)| other == path) {
        // Python lists a folder to import from it.
        granted.push((path.to_owned(), AccessFs::ReadDir.into()));
        for entry in path.read_dir().into_iter().flatten().flatten() {
            if !entry.path().is_symlink() {
                grant_reading(&entry.path(), files, granted);
            }
        }
    }
}

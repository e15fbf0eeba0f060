//! Which files a student's code may read, and which it may change.

use std::path::{Component, Path, PathBuf, absolute};

/// What may be done with a path. Of two rules for the same path, the later variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// No rule covers it.
    None,
    Read,
    /// As `None`, even inside a folder that may be read.
    Private,
    Write,
}

/// Each rule covers a file, or a folder with all that is in it. The nearest rule to a path counts.
pub struct FileRules(Vec<(PathBuf, Access)>);

impl FileRules {
    pub fn new(rules: impl IntoIterator<Item = (PathBuf, Access)>) -> Self {
        let real = |(path, access): (PathBuf, Access)| Some((resolved(&path)?, access));
        let mut rules: Vec<_> = rules.into_iter().filter_map(real).collect();
        rules.sort();
        Self(rules)
    }

    /// With a folder before what is in it, so that the last rule to cover a path counts.
    pub fn rules(&self) -> &[(PathBuf, Access)] {
        &self.0
    }

    /// It goes by where the path leads, through any link or `..`.
    pub fn access(&self, path: &Path) -> Access {
        let Some(path) = resolved(path) else { return Access::None };
        let nearest = self.0.iter().rfind(|(covered, _)| path.starts_with(covered));
        nearest.map_or(Access::None, |&(_, access)| access)
    }
}

/// Like `canonicalize`, for a path whose end may not exist yet.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = absolute(path).ok()?;
    let (real, rest) = path
        .ancestors()
        .find_map(|start| Some((start.canonicalize().ok()?, path.strip_prefix(start).ok()?)))?;
    let is_plain = rest.components().all(|part| matches!(part, Component::Normal(_)));
    is_plain.then(|| real.components().chain(rest.components()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(given: &[(&str, Access)]) -> FileRules {
        FileRules::new(given.iter().map(|&(path, access)| (path.into(), access)))
    }

    #[test]
    fn the_nearest_rule_counts() {
        let rules = rules(&[
            ("src/columns/fast", Access::Read),
            ("src/columns", Access::Private),
            ("src", Access::Read),
            ("src/rng", Access::Write),
        ]);
        for (path, access) in [
            ("src/lib.rs", Access::Read),
            ("src/columns/game.rs", Access::Private),
            ("src/columns.txt", Access::Read),
            ("src/columns/fast/mod.rs", Access::Read),
            ("src/rng/new/file", Access::Write),
            ("src/rng/../columns/game.rs", Access::Private),
            ("src/rng/new/../../../Cargo.toml", Access::None),
            ("Cargo.toml", Access::None),
        ] {
            assert_eq!(rules.access(path.as_ref()), access, "{path}");
        }
    }

    #[test]
    fn a_folder_that_is_readable_and_private_is_private() {
        let rules = rules(&[("src", Access::Private), ("src", Access::Read)]);
        assert_eq!(rules.access("src/lib.rs".as_ref()), Access::Private);
    }
}

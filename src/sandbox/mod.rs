//! What confines the process that runs a student's code. `student_code/sandbox/` puts it to use.

mod files;
#[cfg(target_os = "linux")]
pub mod landlock;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
pub mod seccomp;

pub use files::{Access, FileRules};

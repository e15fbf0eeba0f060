//! The envelope of everything the engine stores: JSON that names its format and its version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::memory::room_for;
use crate::{Error, Result};

/// What a byte of JSON may grow to, when it is parsed.
const BYTES_A_LETTER: usize = 16;

/// A value that can be stored and restored exactly.
pub trait Saved: Sized {
    /// The name of the format, which is also what messages call it.
    const FORMAT: &'static str;
    const VERSION: u64 = 1;
    /// The stored fields. Changing them needs a new `VERSION` and a migration.
    type Fields: Serialize + DeserializeOwned;

    fn to_fields(&self) -> Self::Fields;

    /// Rebuilds the value, trusting nothing in `fields`.
    fn from_fields(fields: Self::Fields) -> Result<Self>;

    fn to_json(&self) -> String {
        let header = Header { format: Self::FORMAT.to_owned(), version: Self::VERSION };
        serde_json::to_string(&Envelope { header, fields: self.to_fields() })
            .expect("the fields are plain data")
    }

    /// # Errors
    /// [`Error::OtherFormat`], [`Error::NewerFormat`], or [`Error::Damaged`] with the cause.
    fn from_json(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            return Err(Self::damaged("it is empty"));
        }
        room_for(text.len(), BYTES_A_LETTER)?;
        let header: Header = serde_json::from_str(text).map_err(unreadable::<Self>)?;
        if header.format != Self::FORMAT {
            return Err(Error::OtherFormat { what: Self::FORMAT, found: header.format });
        }
        if header.version > Self::VERSION {
            let (what, found, known) = (Self::FORMAT, header.version, Self::VERSION);
            return Err(Error::NewerFormat { what, found, known });
        }
        if header.version == 0 {
            return Err(Self::damaged("there is no version 0"));
        }
        let fields = serde_json::from_str(text).map_err(unreadable::<Self>)?;
        Self::from_fields(fields).map_err(|error| match error {
            Error::Damaged { cause, .. } => Self::damaged(cause),
            Error::OutOfMemory => Error::OutOfMemory,
            refusal => Self::damaged(refusal),
        })
    }

    fn damaged(cause: impl ToString) -> Error {
        Error::Damaged { what: Self::FORMAT, cause: cause.to_string() }
    }
}

/// Fields with a checksum, which shows whether they were edited. It is no defence against forgery.
#[derive(Serialize, Deserialize)]
pub struct Sealed<T> {
    #[serde(flatten)]
    fields: T,
    checksum: String,
}

impl<T: Serialize> Sealed<T> {
    pub fn new(fields: T) -> Self {
        Self { checksum: checksum(&fields), fields }
    }

    /// Rebuilds a value first, since its own checks can name a cause better than the checksum can.
    pub fn open<S: Saved>(self, rebuild: impl FnOnce(T) -> Result<S>) -> Result<S> {
        let intact = self.checksum == checksum(&self.fields);
        let value = rebuild(self.fields)?;
        intact.then_some(value).ok_or_else(|| {
            S::damaged("it was edited after it was saved (its checksum does not match)")
        })
    }
}

/// FNV-1a of the fields as compact JSON, so that spacing and line ends in a file do not matter.
fn checksum(fields: &impl Serialize) -> String {
    let bytes = serde_json::to_vec(fields).expect("the fields are plain data");
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, step))
}

fn unreadable<T: Saved>(error: serde_json::Error) -> Error {
    if error.is_eof() {
        T::damaged("it ends too soon, as if it had been cut off")
    } else if error.is_syntax() {
        T::damaged(format!("it is not valid JSON ({error})"))
    } else {
        T::damaged(error)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a JSON object with a format and a version")]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize)]
struct Envelope<T> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    fields: T,
}

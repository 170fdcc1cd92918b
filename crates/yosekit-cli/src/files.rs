//! Reading inputs and writing outputs, with errors that name the file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use yosekit::{Error, ErrorKind};

use crate::outcome::Failure;

/// The name by which messages refer to an input.
pub fn source_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|cause| unreadable(path, &cause))?))
}

pub fn unreadable(path: &Path, cause: &io::Error) -> Failure {
    Failure::in_source(source_name(path), Error::new(ErrorKind::Input, format!("cannot read it: {cause}")))
}

/// Reads a file of at most `most_bytes` and hands it to `parse`, whose errors then name the file.
pub fn read<T>(
    path: &Path,
    most_bytes: u64,
    parse: impl FnOnce(&[u8]) -> yosekit::Result<T>,
) -> Result<T, Failure> {
    let mut bytes = Vec::new();
    open(path)?.take(most_bytes + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(path, &cause))?;
    let parsed = if bytes.len() as u64 > most_bytes {
        Err(Error::new(ErrorKind::Limit, format!("it is larger than the limit of {} MiB", most_bytes >> 20)))
    } else {
        parse(&bytes)
    };
    parsed.map_err(|error| Failure::in_source(source_name(path), error))
}

/// Refuses a picture that would overwrite the input or run into the JSON. Tells whether it goes to standard output,
/// where it then stands in place of the answer.
pub fn check_picture(picture: Option<&Path>, input: Option<&Path>, json: bool) -> Result<bool, Failure> {
    let takes_output = picture == Some(Path::new("-"));
    let [picture, input] = [picture, input].map(|path| path?.canonicalize().ok());
    if takes_output && json {
        Err(Failure::usage(
            "the picture and the JSON cannot share standard output",
            "give the picture a file",
        ))
    } else if !takes_output && picture.is_some() && picture == input {
        Err(Failure::usage("the picture would overwrite the input", "give the picture another name"))
    } else {
        Ok(takes_output)
    }
}

/// Writes a file, or standard output for `-`.
pub fn write(path: &Path, contents: &str) -> Result<(), Failure> {
    if path == Path::new("-") {
        return Ok(io::stdout().lock().write_all(contents.as_bytes())?);
    }
    std::fs::write(path, contents).map_err(|cause| {
        let kind = match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::IsADirectory | io::ErrorKind::PermissionDenied => {
                ErrorKind::Input
            }
            _ => ErrorKind::System,
        };
        Failure::in_source(path.display().to_string(), Error::new(kind, format!("cannot write it: {cause}")))
    })
}

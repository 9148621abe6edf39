//! TOML read value by value, for files whose names are not fixed.

use std::ops::Range;

use toml_edit::Document;

use crate::toml_file::{FileError, TomlFile};

pub(super) fn document(file: &TomlFile) -> Result<Document<&str>, FileError> {
    Document::parse(file.text())
        .map_err(|fault| error(file, fault.span(), fault.message().trim().into()))
}

pub(super) fn error(file: &TomlFile, span: Option<Range<usize>>, cause: String) -> FileError {
    file.error_at(span.unwrap_or_default(), cause)
}

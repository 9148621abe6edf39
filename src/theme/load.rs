//! Finding a theme by name or path, and folding in its parents.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::{Paint, Part, Role, Theme};
use crate::toml_file::{FileError, TomlFile};

/// Every other built-in theme has the first as its parent.
pub(super) const BUILT_IN: [(&str, &str); 5] = [
    ("default", include_str!("builtin/default.toml")),
    ("light-terminal", include_str!("builtin/light-terminal.toml")),
    ("colour-blind", include_str!("builtin/colour-blind.toml")),
    ("16-colour", include_str!("builtin/16-colour.toml")),
    ("monochrome", include_str!("builtin/monochrome.toml")),
];

const VERSION: u32 = 1;
const MOST_PARENTS: usize = 32;

/// One file, before its parent is folded in.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Overrides {
    version: Option<Spanned<u32>>,
    parent: Option<Spanned<String>>,
    description: String,
    letters: Option<bool>,
    cube: BTreeMap<Part, Paint>,
    interface: BTreeMap<Role, Paint>,
}

impl Theme {
    /// The theme with this name or at this path. The user's own are in `themes/` under `config`,
    /// and come before built-in ones of the same name.
    pub(crate) fn load(name: &str, config: &Path) -> Result<Self, FileError> {
        let found = Search { config, children: Vec::new() }.find(name, Path::new(""))?;
        let missing = || FileError::new(name, no_such_theme(config));
        Ok(Self { name: name.into(), ..found.ok_or_else(missing)? })
    }

    /// The built-in themes, then the user's in alphabetical order.
    pub(crate) fn names(config: &Path) -> Vec<String> {
        let entries = fs::read_dir(config.join("themes")).into_iter().flatten().flatten();
        let mut own: Vec<String> = entries
            .filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".toml")?.to_owned()))
            .filter(|name| !name.starts_with('.') && BUILT_IN.iter().all(|(its, _)| its != name))
            .collect();
        own.sort();
        BUILT_IN.iter().map(|&(name, _)| name.to_owned()).chain(own).collect()
    }

    pub(super) fn built_in(name: &str) -> Self {
        let empty = Self {
            name: name.into(),
            description: String::new(),
            letters: false,
            cube: BTreeMap::new(),
            interface: BTreeMap::new(),
        };
        let files = BUILT_IN.iter().filter(|(its, _)| ["default", name].contains(its));
        files.filter_map(|(_, text)| toml::from_str(text).ok()).fold(empty, Self::overridden)
    }

    fn overridden(mut self, overrides: Overrides) -> Self {
        self.description = overrides.description;
        self.letters = overrides.letters.unwrap_or(self.letters);
        self.cube.extend(overrides.cube);
        self.interface.extend(overrides.interface);
        self
    }
}

struct Search<'a> {
    config: &'a Path,
    /// The files that are waiting for their parents.
    children: Vec<PathBuf>,
}

impl Search<'_> {
    /// A path is taken from the folder `beside`.
    fn find(&mut self, name: &str, beside: &Path) -> Result<Option<Theme>, FileError> {
        let spelling = name.to_ascii_lowercase().replace("color", "colour");
        let built_in = BUILT_IN.iter().find(|(its, _)| *its == spelling);
        let own = self.config.join("themes").join(format!("{name}.toml"));
        let as_path = Some(beside.join(name)).filter(|_| built_in.is_none() && !name.is_empty());
        for path in [own].into_iter().chain(as_path) {
            // A user's `default.toml` may have the built-in default as its parent.
            if built_in.is_some() && self.children.contains(&identity(&path)) {
                continue;
            }
            if let Some(file) = TomlFile::read(&path)? {
                return self.fold(&file, &path).map(Some);
            }
        }
        Ok(built_in.map(|(name, _)| Theme::built_in(name)))
    }

    fn fold(&mut self, file: &TomlFile, path: &Path) -> Result<Theme, FileError> {
        let overrides: Overrides = file.parse()?;
        if let Some(version) = overrides.version.as_ref().filter(|v| *v.get_ref() > VERSION) {
            return Err(file.error_at(version.span(), "this theme needs a newer cubeterm"));
        }
        let Some(parent) = &overrides.parent else {
            return Ok(Theme::default().overridden(overrides));
        };
        let fault = |cause: String| {
            file.error_at(parent.span(), format!("parent \"{}\": {cause}", parent.get_ref()))
        };
        if self.children.contains(&identity(path)) {
            return Err(fault("it leads back to this theme".into()));
        }
        if self.children.len() >= MOST_PARENTS {
            return Err(fault(format!("a theme can have at most {MOST_PARENTS} parents")));
        }
        self.children.push(identity(path));
        let found = self.find(parent.get_ref(), path.parent().unwrap_or(path))?;
        Ok(found.ok_or_else(|| fault(no_such_theme(self.config)))?.overridden(overrides))
    }
}

fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn no_such_theme(config: &Path) -> String {
    format!("no such theme or file; the themes are {}", Theme::names(config).join(", "))
}

//! `events schema`: what the payloads of an event type must look like.

use std::path::{Path, PathBuf};

use super::Cli;
use crate::error::{Error, Result};
use crate::workflows;
use crate::workflows::ops::schemas::{SchemasGet, SchemasList, SchemasRemove, SchemasSet};
use crate::workflows::rules::{LARGEST_FILE, PayloadSchema};

#[derive(clap::Subcommand)]
pub enum SchemaAction {
    Set {
        #[arg(value_name = "TYPE")]
        event_type: String,
        file: PathBuf,
    },
    Show {
        #[arg(value_name = "TYPE")]
        event_type: String,
    },
    List,
    Remove {
        #[arg(value_name = "TYPE")]
        event_type: String,
    },
}

impl Cli {
    pub(super) fn event_schema(&self, action: SchemaAction) -> Result<()> {
        match action {
            SchemaAction::Set { event_type, file } => {
                let schema = if file == Path::new("-") {
                    PayloadSchema::read(self.console.input(LARGEST_FILE)?.into()).map_err(Error::usage)?
                } else {
                    workflows::read_schema_file(&file)?
                };
                self.answer(SchemasSet { event_type, schema }, |set| {
                    vec![tr!("schemas.was_set", name = set.event_type)]
                })
            }
            SchemaAction::Show { event_type } => self.print_value(&self.perform(SchemasGet { event_type })?.schema),
            SchemaAction::List => self.answer(SchemasList {}, |found| match found.event_types.as_slice() {
                [] => vec![tr!("schemas.none")],
                types => types.to_vec(),
            }),
            SchemaAction::Remove { event_type } => self
                .answer(SchemasRemove { event_type }, |gone| vec![tr!("schemas.was_removed", name = gone.event_type)]),
        }
    }
}

//! The JSON Schemas that a spec's files name, for completion in editors.

use super::{BANNER, Job};
use crate::read::syntax::{ApiFile, Topic};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

pub fn jobs<'a>() -> Vec<Job<'a>> {
    vec![
        Job::new("schema/api.schema.json", text::<ApiFile>),
        Job::new("schema/topic.schema.json", text::<Topic>),
    ]
}

fn text<T: JsonSchema>() -> String {
    // Draft 7 is the one that every editor reads.
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<T>();
    schema.insert("$comment".to_owned(), BANNER.into());
    format!("{:#}\n", schema.as_value())
}

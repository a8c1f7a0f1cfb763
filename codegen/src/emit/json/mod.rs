//! The resolved API as JSON, for other people's generators, and the schema of that file.
//!
//! [`format`] is the contract with them. The other modules fill it in from the model, which is free to change.

mod api;
mod expressions;
mod format;
mod lines;
mod members;
mod types;

use super::{BANNER, Job};
use crate::plan::Plan;
use schemars::generate::SchemaSettings;
use std::sync::Arc;

const SCHEMA_FILE: &str = "model.schema.json";

pub fn jobs<'a>(plan: &Arc<Plan<'a>>) -> Vec<Job<'a>> {
    let plan = Arc::clone(plan);
    vec![
        Job::new("model/api.json", move || lines::to_text(&api::model(&plan))),
        Job::new(format!("model/{SCHEMA_FILE}"), schema),
    ]
}

fn schema() -> String {
    let settings = SchemaSettings::draft07().for_serialize();
    let mut schema = settings.into_generator().into_root_schema_for::<format::Model>();
    schema.insert("$comment".to_owned(), BANNER.into());
    format!("{:#}\n", schema.as_value())
}

//! What the analysis makes of a template.

use litenc_runtime::template::{Action, Step, Takes};

/// The steps that fill a template, and the types that its holes take.
#[derive(Debug, Default)]
pub struct Plan {
    pub(crate) steps: Vec<(Action, String)>,
    /// For each hole.
    pub takes: Vec<Takes>,
}

impl Plan {
    /// In order. Those that have a value take the holes in turn.
    #[must_use]
    pub fn steps(&self) -> Vec<Step<'_>> {
        self.steps.iter().map(|(action, text)| (*action, text.as_str())).collect()
    }
}

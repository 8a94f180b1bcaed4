//! Users' text as CSV fields, made once so that each row only copies it.

use crate::{Experiment, table::Table};

/// Text as a field, quoted and guarded as in every other file.
pub(super) fn field(text: &str) -> String {
    // A table with no rows is its header.
    Table::new([text]).csv().trim_end_matches('\n').to_owned()
}

/// Each player's label as a field.
pub(crate) fn label_fields(experiment: &Experiment) -> Vec<String> {
    experiment.labels().iter().map(|label| field(label)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_quoted_only_if_it_needs_to_be() {
        assert_eq!([field("a:b=1"), field("a:b=1,c=2")], ["a:b=1", "\"a:b=1,c=2\""]);
    }
}

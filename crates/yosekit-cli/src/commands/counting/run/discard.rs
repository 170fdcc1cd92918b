//! `yose run discard`.

use std::path::PathBuf;

use yosekit::count::Folder;

use crate::commands::counting::stored;
use crate::outcome::{Answer, Outcome, say};

#[derive(clap::Args)]
pub struct Discard {
    /// The run's folder, or several that hold shards of one run; no count should be at work in them
    #[arg(value_name = "DIR", required = true)]
    dirs: Vec<PathBuf>,

    /// Take out the pass of this modulus, besides the units that have two different results
    #[arg(long, value_name = "PRIME", value_delimiter = ',')]
    modulus: Vec<u64>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Discard {
    pub fn run(self) -> Outcome {
        let path = &self.dirs[0];
        let discarded = Folder::discard(&self.dirs, &self.modulus)?;
        let run = stored::open_all(&self.dirs)?;
        let (goal, shards) = (run.goal(), run.shards());
        let status = run.status(goal, shards)?;
        if self.json {
            let mut object = stored::status_json(&run, goal, shards, &status, path);
            object["units_discarded"] = discarded.into();
            say(object)?;
        } else if discarded == 0 {
            say("Nothing was taken out.")?;
        } else {
            let commands = stored::gap_commands(&status, goal, path);
            say(format_args!(
                "Took out {discarded} of {} units. To compute them again:{commands}",
                status.units
            ))?;
        }
        Ok(Answer::Complete)
    }
}

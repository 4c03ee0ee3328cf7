//! What the user can do in the Automations view.

use serde_json::json;

use super::loading::Selection;
use super::steps;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Pick, Picker};
use crate::workflows::rules::Workflow;
use crate::{text, workflows};

const DIALOG_WIDTH: u16 = 90;

impl App {
    pub fn set_workflow_enabled(&mut self, is_enabled: bool) {
        let Some(id) = self.automations.workflow().map(|it| it.id.clone()) else { return };
        self.work(
            move |cx| workflows::set_enabled(cx, &id, is_enabled),
            move |app, saved| {
                let key = if is_enabled { key!("automations.enabled") } else { key!("automations.disabled") };
                app.show_toast(tr!(key, name = saved.workflow.title()));
                app.automations.reload();
            },
        );
    }

    pub fn run_workflow(&mut self) {
        let Some(id) = self.automations.workflow().map(|it| it.id.clone()) else { return };
        self.automations.selection.run = None;
        self.work(move |cx| workflows::start(cx, &id, json!({})), |app, _| app.automations.reload());
    }

    pub fn retry_run(&mut self) {
        let Some(id) = self.automations.run().map(|it| it.id.clone()) else { return };
        self.work(move |cx| workflows::retry_run(cx, &id), |app, _| app.automations.reload());
    }

    pub fn show_run(&mut self) {
        let Some(run) = self.automations.detail.clone() else { return };
        let dialog = Choice::new(run.id.clone(), move |width, theme| steps::in_full(&run, width, theme));
        self.open(dialog.wide(DIALOG_WIDTH).or(tr!("dialog.close_button")));
    }

    pub fn offer_examples(&mut self) {
        let examples = workflows::examples();
        let search = move |app: &App, query: &str| {
            let fits =
                |it: &Workflow| [&it.id, it.title()].iter().any(|name| text::fold(name).contains(&text::fold(query)));
            let pick = |(workflow, file): (Workflow, &'static str)| {
                let is_added = app.automations.workflows().iter().any(|it| it.id == workflow.id);
                let title = workflow.title().to_owned();
                let trigger = workflow.trigger.to_string();
                let aside = if is_added { tr!("automations.already_added") } else { trigger };
                Pick::new(title, move |app| app.offer_example(workflow, file, is_added)).aside(aside)
            };
            examples.iter().filter(|(workflow, _)| fits(workflow)).cloned().map(pick).collect()
        };
        self.open(Picker::new(self, tr!("automations.examples"), tr!("automations.find_example"), search));
    }

    /// It will write to people in the user's name, so they read it first.
    fn offer_example(&mut self, workflow: Workflow, file: &'static str, is_added: bool) {
        let description = workflow.description.clone().unwrap_or_default();
        let rules = file.find("trigger:").map_or(file, |at| file.split_at(at).1);
        let dialog = Choice::new(workflow.title().to_owned(), move |width, theme| {
            [wrapped(&description, width, theme.text), wrapped(&format!("\n{}", rules.trim_end()), width, theme.muted)]
                .concat()
        });
        let add = |app: &mut App| {
            app.work(
                |cx| workflows::add(cx, workflow),
                |app, saved| {
                    app.show_toast(tr!("automations.added", name = saved.workflow.title()));
                    app.automations.selection = Selection { workflow: Some(saved.workflow.id), run: None };
                    app.automations.reload();
                },
            );
        };
        let cancel = tr!("dialog.close_button");
        let dialog = dialog.wide(DIALOG_WIDTH);
        let dialog = if is_added {
            dialog.or(cancel).button(tr!("automations.replace"), None, add)
        } else {
            dialog.button(tr!("automations.add"), None, add).or(cancel)
        };
        self.open(dialog);
    }
}

//! The ids of steps, and the paths that name them.

use serde_json::Value;

use super::fields::{name, text};
use super::{Mistake, Step, Workflow, quoted};

/// A dot would end the id in a path.
pub fn step_id(value: &Value) -> Result<String, String> {
    if text(value)?.contains('.') {
        return Err(tr!("definition.dot_in_id"));
    }
    name(value)
}

/// The ids that are given twice, and the paths that name a step whose result cannot be there yet.
pub fn mistakes(workflow: &Workflow) -> Vec<Mistake> {
    let all = workflow.all_steps();
    let called = |id: &str| all.iter().copied().find(|step| step.id.as_deref() == Some(id));
    let mut mistakes = Vec::new();
    for step in &all {
        let mut note = |problem| {
            let mistake = Mistake::new(step.path.as_str(), problem);
            if !mistakes.contains(&mistake) {
                mistakes.push(mistake);
            }
        };
        if let Some(id) = &step.id
            && let Some(first) = called(id).filter(|first| first.path != step.path)
        {
            note(tr!("definition.id_twice", id = id, other = first.path));
        }
        for path in step.paths() {
            let Some(id) = path.step_id() else { continue };
            match called(id) {
                Some(named) if ends_before(workflow, named, step) => {}
                Some(named) => note(tr!("definition.later_step", path = quoted(&path.text), other = named.path)),
                None => {
                    let earlier = all.iter().filter(|other| ends_before(workflow, other, step));
                    let known = earlier.filter_map(|other| other.id.as_deref()).collect::<Vec<_>>().join(", ");
                    let unknown = tr!("definition.unknown_step", path = quoted(&path.text), id = quoted(id));
                    note(if known.is_empty() {
                        unknown
                    } else {
                        tr!("definition.or_one_of", problem = unknown, known = known)
                    });
                }
            }
        }
    }
    mistakes
}

/// Steps beside each other in a group have no order. A group's error handler begins once all inside it have ended.
fn ends_before(workflow: &Workflow, first: &Step, second: &Step) -> bool {
    let place = |step: &Step| workflow.steps.iter().position(|outer| step.path.is_within(&outer.path));
    let handles_first = |group: &&Step| {
        group.handler.as_ref().is_some_and(|handler| second.path.is_within(&handler.path))
            && group.inner().iter().any(|inner| first.path.is_within(&inner.path))
    };
    place(first) < place(second) || workflow.all_steps().iter().any(handles_first)
}

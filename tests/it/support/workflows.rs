//! Workflows of built-in steps.

use serde_json::{Value, json};

use super::User;

pub fn built_in(action: &str, input: Value) -> Value {
    json!({ "agent": "ocean-chat", "action": action, "input": input })
}

impl User {
    #[track_caller]
    pub fn automate(&self, name: &str, trigger: Value, steps: &[Value]) {
        let id = name.to_lowercase().replace(' ', "-");
        let path = self.home().join("workflow.json");
        let workflow = json!({ "workflow_id": id, "name": name, "trigger": trigger, "steps": steps });
        std::fs::write(path, workflow.to_string()).unwrap();
        self.ok(&["workflow", "add", "workflow.json"]);
    }
}

//! What agents may do, by every route: rights, approvals, narrowing and the loop guard.

mod approvals;
mod loops;
mod narrowing;
mod routes;
mod table;
mod world;

use crate::support::User;

impl User {
    /// The id of the approval that an agent's command must raise.
    #[track_caller]
    pub fn asks(&self, name: &str, args: &[&str]) -> String {
        let error = self.as_agent(name, args).ends(77, "approval").json();
        assert_eq!(error["error"], "needs_approval");
        error["approval"].as_str().unwrap().to_owned()
    }
}

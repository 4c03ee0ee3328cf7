fn main() -> std::process::ExitCode {
    ocean_chat::run()
}

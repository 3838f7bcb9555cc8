//! Builds a REST client's URLs. No argument can change which resource a URL names.

use litenc::{Error, format_url};

struct Api {
    base: &'static str,
}

impl Api {
    fn user(&self, name: &str) -> Result<String, Error> {
        format_url!("{:raw}/users/{name}", self.base)
    }

    fn file(&self, owner: &str, file: &str, branch: Option<&str>) -> Result<String, Error> {
        format_url!("{:raw}/users/{owner}/files/{file:path}?ref={branch}", self.base)
    }

    fn issues(&self, labels: &[&str], page: Option<u32>) -> Result<String, Error> {
        format_url!("{:raw}/issues?label={labels}&page={page}", self.base)
    }
}

fn main() {
    let api = Api { base: "https://api.example.com/v1" };
    let urls = [
        api.user("Zoë/admin"),
        api.user(".."),
        api.file("zoe", "docs/Q&A #1.md", Some("fix/typo")),
        api.file("zoe", "../../secrets", None),
        api.issues(&["good first issue", "C++"], Some(2)),
        api.issues(&[], None),
    ];
    for url in urls {
        println!("{}", url.unwrap_or_else(|error| format!("refused: {error}")));
    }
}

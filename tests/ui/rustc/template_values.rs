use litenc::*;

fn main() {
    let (list, text) = (vec!["a"], "a");
    let _ = format_url!("/{}", Some(1));
    let _ = format_html!("<p>{list}");
    let _ = format_html!("<table><tr>{}</tr></table>", text);
    let _ = format_html!("{txet}");
}

fn inferred_too_late() {
    let cell = |address| format_html!("<td>{address}</td>");
    cell(std::net::Ipv4Addr::LOCALHOST);
}

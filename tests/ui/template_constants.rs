use litenc::*;

fn main() {
    const_url!("/{name}");
    const_url!("/{}/{}", "a", "..");
    const_url!("/{}", "");
    const_url!("{:raw}/{}", "/", "host");
    const_url!("?a={}&b={}", "中", "a😀"; charset = "GBK");
    const_url!("/{}", ["a"]);
    const_url!("?a={}", Some(1, 2));
    const_url!("?a={}", [1u8, "a"]);
    const_url!("?a={}", [[1u8], [2]]);
    const_url!("?a={}", None.unwrap_or(5));
    const_url!("{:raw}/a", "/s?q");
    const_url!("/{:x}", "a");
    const_url!("/{:1$}", "a", "b");
    const_html!("<table>{}</table>", "a");
    const_html!("<td></body>{}", "a");
}

use litenc::*;

fn main() {
    let x = "";
    format_html!("<{x}>");
    format_html!("<h{x}>");
    format_html!("<p {x}>");
    format_html!("<p class={x}>");
    format_html!("<!-- {x} -->");
    format_html!("<SCRIPT>let a = '{x}';</script>");
    format_html!("<style>{x}</style>");
    format_html!("<noscript>{x}</noscript>");
    format_html!("<svg><text>{x}</text></svg>");
    format_html!("<title></tit{x}</title>");
    format_html!("&#{x};");
    format_html!("{x:raw}");
    format_html!("{x:path}");
    format_html!("<p ONCLICK='{x}'>");
    format_html!("<p style='{x}'>");
    format_html!("<iframe srcdoc='{x}'></iframe>");
    format_html!("<img srcset='{x}'>");
    format_html!("<meta content='{x}' http-equiv=refresh>");
    format_html!("<set to='{x}'>");
    format_html!("<p id=a id='{x}'>");
    format_html!("<a href='{x}://host'>");
    format_html!("<a href='//{x}/'>");
    format_html!("<a href='{x}{x}'>");
    format_html!("<a href='java&#115;cript:{x}'>");
    format_html!("<script src='{x}'></script>");
    format_html!("<script src='https://{x}/a.js'></script>");
    format_html!("<link href='{x}' rel='alternate stylesheet'>");
    format_html!("<embed code='{x}'>");
    format_html!("<script type='{x}'></script>");
    format_html!("<input checked='{x}'>");
    format_html!("<base href='{x}'>");
}

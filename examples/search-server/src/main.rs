//! A search server with Unicode inside and the client's charset outside.
//!
//! Run it with a port, or without for 3000, and open the address that it prints.

mod client;
mod documents;
mod page;

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::get};
use litenc::{Charset, Error, percent};
use std::net::Ipv4Addr;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let port = match std::env::args().nth(1) {
        Some(port) => port.parse().map_err(|_| format!("`{port}` is not a port number"))?,
        None => 3000,
    };
    let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
    println!("http://{}/", listener.local_addr()?);
    let routes = Router::new().route("/", get(search)).route("/search", get(search));
    Ok(axum::serve(listener, routes).await?)
}

async fn search(uri: Uri, headers: HeaderMap) -> Response {
    answer(uri.query().unwrap_or_default(), &headers).unwrap_or_else(|error| {
        (StatusCode::BAD_REQUEST, format!("The query cannot be read: {error}\n")).into_response()
    })
}

fn answer(query: &str, headers: &HeaderMap) -> Result<Response, Error> {
    let charset = client::charset(query, headers)?;
    let words = words(query, charset)?;
    let page = page::render(&words, &documents::matching(&words), charset);
    let headers = [
        (header::CONTENT_TYPE, format!("text/html; charset={charset}")),
        (
            header::SET_COOKIE,
            format!("{}={charset}; Path=/; HttpOnly; SameSite=Lax", client::COOKIE),
        ),
        (header::VARY, "Accept-Language, Cookie".into()),
    ];
    Ok((headers, page::encode(&page, charset)).into_response())
}

/// The value of `q`. Every pair has to decode, or else the charset is in doubt.
fn words(query: &str, charset: Charset) -> Result<String, Error> {
    let pairs =
        percent::FORM.charset(charset).decode_pairs(query).collect::<Result<Vec<_>, _>>()?;
    Ok(pairs
        .into_iter()
        .find(|(name, _)| name == "q")
        .map(|(_, words)| words.into())
        .unwrap_or_default())
}

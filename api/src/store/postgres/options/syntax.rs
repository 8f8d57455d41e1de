//! libpq's two ways to write a connection: a URL, and `name=value` pairs. No error quotes a value.

use percent_encoding::percent_decode_str;

use super::{Cause, is_option};

pub type Pairs = Vec<(String, String)>;

const HOW: &str = "write the URL like postgres://user:password@host:5432/database";
const ESCAPE: &str = "in a user, password or option, write @ as %40, / as %2F, ? as %3F, & as %26 and % as %25";

pub fn parse(text: &str) -> Result<Pairs, Cause> {
    match text.strip_prefix("postgres://").or(text.strip_prefix("postgresql://")) {
        Some(rest) => url(rest),
        None => keywords(text).filter(|pairs| !pairs.is_empty()).ok_or(HOW.into()),
    }
}

fn url(text: &str) -> Result<Pairs, Cause> {
    let (credentials, rest) = split_credentials(text)?;
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (authority, database) = address.split_once('/').unwrap_or((address, ""));
    if authority.contains('@') {
        return Err(format!("the URL has two @: {ESCAPE}").into());
    }
    let (hosts, ports): (Vec<_>, Vec<_>) = authority.split(',').map(host_and_port).collect::<Result<_, _>>()?;
    let (hosts, ports) = (hosts.join(","), ports.join(","));

    // A part that is left out comes from the environment. An option that is empty does not.
    let parts = [("user", user), ("password", password), ("host", &hosts), ("port", &ports), ("dbname", database)];
    let mut pairs: Vec<_> = parts.into_iter().filter(|(_, value)| !value.is_empty()).collect();
    for option in query.split('&').filter(|option| !option.is_empty()) {
        pairs.push(option.split_once('=').ok_or(format!("an option in the URL has no value: {ESCAPE}"))?);
    }
    pairs.into_iter().map(|(name, value)| Ok((decode(name)?, decode(value)?))).collect()
}

/// The user and password end at the first `@`, unless that is in the database's name or an option.
fn split_credentials(text: &str) -> Result<(&str, &str), Cause> {
    let Some((before, after)) = text.split_once('@') else { return Ok(("", text)) };
    let has_options = before.split_once('?').is_some_and(|(_, query)| {
        query.split(['&', '?']).filter_map(|it| it.split_once('=')).any(|it| is_option(it.0))
    });
    match before.split_once('/') {
        // Read as a user or password, these options would be lost, and `sslmode` with them.
        None if has_options => Err(format!("the URL has options before its @: {ESCAPE}").into()),
        // Unlike libpq, this takes a bare `/` in a password, as generated ones often have.
        Some((authority, _)) if has_options || !authority.contains(':') => Ok(("", text)),
        _ => Ok((before, after)),
    }
}

fn host_and_port(text: &str) -> Result<(&str, &str), Cause> {
    let Some(bracketed) = text.strip_prefix('[') else { return Ok(text.split_once(':').unwrap_or((text, ""))) };
    let split = bracketed.split_once("]:").or(bracketed.strip_suffix(']').map(|host| (host, "")));
    split.filter(|(host, _)| !host.is_empty()).ok_or("write an IPv6 address like [::1]:5432".into())
}

fn decode(text: &str) -> Result<String, Cause> {
    let decoded = percent_decode_str(text).decode_utf8().ok().filter(|decoded| !decoded.contains('\0'));
    Ok(decoded.ok_or(format!("the URL has a % escape that is not text: {ESCAPE}"))?.into_owned())
}

fn keywords(text: &str) -> Option<Pairs> {
    let (mut pairs, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (name, after) = rest.split_once('=')?;
        let (name, after) = (name.trim_end(), after.trim_start());
        name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_').then_some(())?;
        let quoted = after.starts_with('\'');
        let (mut letters, mut value) = (after[quoted.into()..].chars(), String::new());
        loop {
            match letters.next() {
                Some('\\') => value.extend(letters.next()),
                Some('\'') if quoted => break,
                None if quoted => return None,
                Some(letter) if quoted || !letter.is_ascii_whitespace() => value.push(letter),
                _ => break,
            }
        }
        pairs.push((name.to_owned(), value));
        rest = letters.as_str().trim_start();
    }
    Some(pairs)
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn each_part_is_found() {
        for (text, expected) in [
            ("postgres://", ""),
            ("postgresql://u:a?b@h:1/d?sslmode=require", "user=u password=a?b host=h port=1 dbname=d sslmode=require"),
            ("postgres://u:1/b?c@h/d?sslmode=require", "user=u password=1/b?c host=h dbname=d sslmode=require"),
            ("postgres://h:1/d?user=a@b&sslmode=require", "host=h port=1 dbname=d user=a@b sslmode=require"),
            ("postgres://[::1]:1,b,[::2]/d%2B+", "host=::1,b,::2 port=1,, dbname=d++"),
            ("postgres://%2Frun%2Fpg?port=2&", "host=/run/pg port=2"),
            (r" host = h password='a \'b' user=c\ d dbname=''", "host=h password=a 'b user=c d dbname="),
        ] {
            let pairs: Vec<_> = parse(text).unwrap().iter().map(|(name, value)| format!("{name}={value}")).collect();
            assert_eq!(pairs.join(" "), expected);
        }
    }

    #[test]
    fn no_text_before_the_options_hides_sslmode() {
        let pieces = ["u", "1", ":", "@", "/", "?", "&", "=", "%", ",", "[", "]", "é", "%40", "#"];
        let (mut random, mut read) = (StdRng::seed_from_u64(1), 0);
        for _ in 0..5_000 {
            let mut noise =
                || (0..random.random_range(0..6)).map(|_| *pieces.choose(&mut random).unwrap()).collect::<String>();
            let text = format!("postgres://{}?sslmode=require&user={}", noise(), noise());
            // An unknown name is refused later.
            if let Ok(pairs) = parse(&text)
                && pairs.iter().all(|(name, _)| is_option(name))
            {
                assert!(pairs.contains(&("sslmode".into(), "require".into())), "{text}");
                read += 1;
            }
        }
        assert!(read > 1_000);
    }
}

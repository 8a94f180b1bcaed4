/// The advice that ends an "unknown name" error: the nearest known name, or else all of them.
///
/// ```
/// use gunnery_engine::suggest;
///
/// assert_eq!(suggest("denisty", ["random", "density"]), "did you mean \"density\"?");
/// assert_eq!(suggest("x", ["random", "density"]), "choose from random, density");
/// ```
pub fn suggest<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // No name is this long, and comparing costs the product of the two lengths.
    let found = found.trim().chars().take(100).collect::<String>().to_lowercase();
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(&found, &name.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) >= 0.8 => format!("did you mean {nearest:?}?"),
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "there are none".to_owned(),
    }
}

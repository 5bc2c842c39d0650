//! `dxsig cost`.

use std::path::PathBuf;

use dxsig_container::{SignatureKind, Stage};
use dxsig_inspect::cost::{Advice, Cost, FEW_FRAGMENTS, Measure, Scene, SignatureCost, Size, TileCost, cost};
use serde::Serialize;

use crate::failure::Failure;
use crate::input::DxcOptions;
use crate::show::svg::Panel;
use crate::show::{self, count, table};
use crate::{output, render};

#[derive(clap::Args)]
pub struct Arguments {
    /// A container, or an HLSL file with dxc's options
    input: PathBuf,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Draw the register map
    #[arg(long, value_name = "FILE.svg")]
    svg: Option<PathBuf>,
    /// Exit with 1 if a signature has more scalar attributes
    #[arg(long, value_name = "N")]
    max_attributes: Option<usize>,
    /// Exit with 1 if a signature has more rows
    #[arg(long, value_name = "N")]
    max_rows: Option<usize>,
    /// Estimate what a tile-based GPU loads on a screen of this size
    #[arg(long, value_name = "WxH", value_parser = parse_screen, requires = "triangles")]
    screen: Option<(u32, u32)>,
    /// The number of equal triangles on the screen
    #[arg(long, value_name = "N", requires = "screen")]
    triangles: Option<u64>,
    /// How many times they cover the screen
    #[arg(long, value_name = "C", default_value = "1", requires = "screen")]
    coverage: f64,
    /// The side of a tile in pixels; newer Mali GPUs have 32
    #[arg(long, value_name = "PIXELS", default_value = "16", requires = "screen")]
    tile: u32,
    #[command(flatten)]
    dxc: DxcOptions,
}

fn parse_screen(text: &str) -> Result<(u32, u32), &'static str> {
    let size =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)));
    size.ok_or("expected a width and a height, as in 1280x720")
}

#[derive(Serialize)]
struct Report<'a> {
    /// Only for a pixel shader, which has just one signature that counts.
    #[serde(flatten)]
    size: Option<Size>,
    #[serde(flatten)]
    tiles: Option<TileCost>,
    #[serde(flatten)]
    cost: &'a Cost,
    over_budget: &'a [String],
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let inspected = arguments.dxc.load(&arguments.input)?.inspect()?;
    let cost = cost(&inspected.subject());
    let tiles = estimate_tiles(arguments, &cost)?;
    let over_budget = over_budget(arguments, &cost);

    if let Some(path) = arguments.svg.as_ref().filter(|_| over_budget.is_empty()) {
        let panel = |signature| Panel {
            title: title(&cost, signature),
            access: access(&cost, signature),
            maps: &signature.maps,
        };
        output::write_file(path, show::svg::picture(&Vec::from_iter(cost.signatures().map(panel))).as_bytes())?;
    }
    if arguments.json {
        let size = (cost.stage == Stage::Pixel).then_some(cost.inputs.size);
        show::json::print(&Report {
            size,
            tiles: tiles.map(|(_, tiles)| tiles),
            cost: &cost,
            over_budget: &over_budget,
        })?;
    } else {
        let signatures = cost.signatures().map(|signature| signature_text(&cost, signature));
        let sections = Vec::from_iter(signatures.chain(tiles.map(|(scene, tiles)| tiles_text(&scene, &tiles))));
        output::print(
            &(sections.join("\n") + &String::from_iter(cost.notes.iter().map(|note| render::plain_line("note", note)))),
        )?;
    }
    if tiles.is_some_and(|(_, tiles)| tiles.triangles_too_small) {
        let warning = format!(
            "the triangles are too small: Arm's rule of thumb is at least {FEW_FRAGMENTS} fragments for each load"
        );
        output::eprint(&render::plain_line("warning", &warning));
    }
    over_budget.iter().for_each(|message| output::eprint(&render::plain_line("error", message)));
    if over_budget.is_empty() { Ok(()) } else { Err(Failure::Rejected) }
}

fn estimate_tiles(arguments: &Arguments, cost: &Cost) -> Result<Option<(Scene, TileCost)>, Failure> {
    let Arguments { screen: Some((width, height)), triangles: Some(triangles), coverage, tile, .. } = *arguments else {
        return Ok(None);
    };
    if matches!(cost.stage, Stage::Compute | Stage::Amplification) {
        return Err(Failure::usage(format!(
            "--screen is for stages that have vertices, not for {} shaders",
            cost.stage
        )));
    }
    let scene = Scene { width, height, triangles, coverage, tile };
    Ok(Some((scene, scene.estimate(cost.rasterized().size.bytes_per_vertex).map_err(Failure::usage)?)))
}

fn over_budget(arguments: &Arguments, cost: &Cost) -> Vec<String> {
    let mut messages = Vec::new();
    for signature @ SignatureCost { size, .. } in cost.signatures() {
        let budgets = [
            (size.scalar_attributes, "scalar attribute", arguments.max_attributes),
            (size.rows, "row", arguments.max_rows),
        ];
        for (number, noun, budget) in budgets {
            if let Some(budget) = budget.filter(|&budget| number > budget) {
                messages.push(format!(
                    "the {} have {}, but the budget is {budget}",
                    name(cost, signature),
                    count(number, noun)
                ));
            }
        }
    }
    messages
}

/// Such as `pixel inputs`.
fn name(cost: &Cost, signature: &SignatureCost) -> String {
    format!("{} {}s", cost.stage, signature.signature.noun(cost.stage))
}

fn access(cost: &Cost, signature: &SignatureCost) -> &'static str {
    if signature.signature.is_input(cost.stage) { "read" } else { "written" }
}

fn title(cost: &Cost, signature: &SignatureCost) -> String {
    let (attributes, rows) =
        (count(signature.size.scalar_attributes, "scalar attribute"), count(signature.size.rows, "row"));
    format!("{}: {attributes} in {rows}", show::capitalized(&name(cost, signature)))
}

fn signature_text(cost: &Cost, signature: &SignatureCost) -> String {
    let (title, access) = (title(cost, signature), access(cost, signature));
    if signature.maps.is_empty() {
        return title + "\n";
    }
    let unused = signature.unused_components.map_or("not recorded".to_owned(), |unused| unused.to_string());
    let owner = match (signature.signature, cost.stage) {
        (SignatureKind::PatchConstant, Stage::Mesh) => "primitive",
        (SignatureKind::PatchConstant, _) => "patch",
        _ => "vertex",
    };
    let mut figures = vec![
        [format!("bytes a {owner}"), signature.size.bytes_per_vertex.to_string()],
        ["empty components".to_owned(), signature.size.empty_components.to_string()],
        [format!("components never {access}"), unused],
    ];
    for group in &signature.groups {
        let mode =
            if group.interpolation == Default::default() { String::new() } else { format!(" {}", group.interpolation) };
        figures.push([format!("{}-bit{mode} scalars", group.bits), group.scalars.to_string()]);
    }
    let map = show::map::text(&signature.maps, access, output::wants_color(&std::io::stdout()));
    let advice = Vec::from_iter(signature.advice.iter().map(|advice| advice_row(advice, access)));
    format!("{title}\n\n{map}\n{}{}{}", table(&figures), if advice.is_empty() { "" } else { "\n" }, table(&advice))
}

fn advice_row(Advice { measure, members, rows_saved, bytes_saved, .. }: &Advice, access: &str) -> [String; 2] {
    let members = members.join(", ");
    let measure = match measure {
        Measure::DropUnused => format!("drop what is never {access}: {members}"),
        Measure::Reorder if *rows_saved == 0 => "reorder the members".to_owned(),
        Measure::Reorder => format!("declare in the order {members}"),
        Measure::PackOptimized => "compile with -pack-optimized".to_owned(),
        Measure::HalfFloats => format!("use half with -enable-16bit-types for {members}"),
    };
    let rows = count(rows_saved.unsigned_abs(), "row");
    let effect = match (rows_saved.is_negative(), bytes_saved) {
        (false, 0) => format!("saves {rows}"),
        (true, 0) => format!("costs {rows}"),
        (false, bytes) => format!("saves {rows}, {bytes} bytes"),
        (true, bytes) => format!("costs {rows}, saves {bytes} bytes"),
    };
    [effect, measure]
}

fn tiles_text(Scene { width, height, triangles, coverage, tile }: &Scene, cost: &TileCost) -> String {
    let figures = [
        ("tiles a triangle touches", format!("{:.2} of {}", cost.tiles_per_triangle, cost.screen_tiles)),
        ("primitives loaded", cost.primitives_loaded.to_string()),
        ("fragments for each load", format!("{:.1}", cost.fragments_per_primitive)),
        ("attribute bytes loaded", cost.attribute_bytes_loaded.to_string()),
    ];
    format!(
        "Tiles (an estimate): {} on {width}x{height}, coverage {coverage}, {tile}-pixel tiles\n{}  \
         Model: equal right triangles at random places and angles; each tile that one touches loads its three vertices.\n",
        count(*triangles as usize, "triangle"),
        table(&figures.map(|(name, value)| [name.to_owned(), value]))
    )
}

//! The rules for a pipeline as a whole, and for what stages say beside their signatures.

use dxsig_container::{InputPrimitive, Shader, Stage, StageInfo, TessellatorOutput};

use super::{Finding, Rule};
use crate::Subject;

pub fn check(pipeline: &[Subject<'_>], findings: &mut Vec<Finding>) {
    let shader = |stage| pipeline.iter().map(|subject| subject.shader).find(|shader| shader.stage() == stage);
    let info = |stage| shader(stage).map(|shader| shader.info);
    let mut report = |rule, message, fix: &str| findings.push(Finding::new(rule, message, fix, Vec::new()));

    match (info(Stage::Hull), info(Stage::Domain)) {
        (
            Some(StageInfo::Hull { output_control_points: made, domain: hull_domain, .. }),
            Some(StageInfo::Domain { input_control_points: taken, domain }),
        ) => {
            if made != taken {
                let message =
                    format!("the hull shader outputs {made} control points, but the domain shader takes {taken}");
                report(
                    Rule::ControlPoints,
                    message,
                    "make [outputcontrolpoints] and the size of the OutputPatch equal",
                );
            }
            if hull_domain != domain {
                let message = format!("the hull shader's domain is {hull_domain}, but the domain shader's is {domain}");
                report(Rule::Domain, message, "give both the same [domain]");
            }
        }
        (Some(_), None) => report(Rule::LoneTessellationStage, "a hull shader needs a domain shader".into(), "add one"),
        (None, Some(_)) => report(Rule::LoneTessellationStage, "a domain shader needs a hull shader".into(), "add one"),
        _ => {}
    }
    if let (Some(StageInfo::Hull { output_primitive, .. }), Some(StageInfo::Geometry { input_primitive, .. })) =
        (info(Stage::Hull), info(Stage::Geometry))
        && input_primitive != tessellated(output_primitive)
    {
        let made = tessellated(output_primitive);
        let message = format!("the tessellator's primitive is {made}, but the geometry shader's is {input_primitive}");
        report(
            Rule::InputPrimitive,
            message,
            "match the geometry shader's input to the hull shader's [outputtopology]",
        );
    }
    if let (Some(StageInfo::Amplification { payload_bytes: sent, .. }), Some(StageInfo::Mesh { payload_bytes, .. })) =
        (info(Stage::Amplification), info(Stage::Mesh))
        && sent != payload_bytes
    {
        let message =
            format!("the payload has {sent} bytes in the amplification shader but {payload_bytes} in the mesh shader");
        report(Rule::PayloadSize, message, "use one struct for DispatchMesh and the payload parameter");
    }
    let last = [Stage::Mesh, Stage::Geometry, Stage::Domain, Stage::Hull, Stage::Vertex].into_iter().find_map(shader);
    findings.extend(last.and_then(|last| position(last, shader(Stage::Pixel).is_some())));
}

fn tessellated(output: TessellatorOutput) -> InputPrimitive {
    match output {
        TessellatorOutput::Undefined => InputPrimitive::Undefined,
        TessellatorOutput::Point => InputPrimitive::Point,
        TessellatorOutput::Line => InputPrimitive::Line,
        TessellatorOutput::TriangleCw | TessellatorOutput::TriangleCcw => InputPrimitive::Triangle,
    }
}

fn position(last: &Shader, has_pixel_shader: bool) -> Option<Finding> {
    let stage = last.stage();
    let (rule, message) = match stage {
        _ if last.outputs_position() => return None,
        // A hull shader without its domain shader has been reported.
        Stage::Hull => return None,
        _ if has_pixel_shader || stage == Stage::Mesh => {
            (Rule::NoPosition, format!("the {stage} shader feeds the rasterizer, but does not output SV_Position"))
        }
        _ => (
            Rule::NothingToRasterize,
            format!("the {stage} shader does not output SV_Position, so it cannot feed the rasterizer"),
        ),
    };
    Some(Finding::new(rule, message, "add a float4 output with the semantic SV_Position", Vec::new()))
}

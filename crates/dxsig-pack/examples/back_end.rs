//! What a compiler back end does: describe the elements of a shader, pack them, bind its resources and write the parts.
//!
//! The result is the interface of this pixel shader, without any HLSL being read:
//!
//! ```hlsl
//! Texture2D albedo;
//! SamplerState smooth : register(s2);
//!
//! float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0, uint material : MATERIAL, float fade : FADE)
//!     : SV_Target
//! {
//!     return albedo.Sample(smooth, uv) * fade;
//! }
//! ```

use std::error::Error;

use dxsig_container::{
    ComponentMask, ComponentType, Element, Interpolation, Resource, ResourceKind, ResourceType, SemanticKind, Shader,
    StageInfo,
};
use dxsig_pack::{RegisterRequest, SignaturePoint, Strategy, bind_registers, pack};

/// The interface of the shader above.
pub fn describe() -> Result<Shader, Box<dyn Error>> {
    let input = |element: Element, used_columns| {
        let is_float = element.component_type == ComponentType::Float32;
        let interpolation = SignaturePoint::PsIn.interpolation(element.kind, Interpolation::Undefined, is_float);
        Element { interpolation, usage: ComponentMask::first(used_columns), ..element }
    };
    let mut shader = Shader::new(StageInfo::Pixel);
    shader.inputs = vec![
        input(Element::system_value(SemanticKind::Position, 0, ComponentType::Float32, 4), 0),
        input(Element::new("TEXCOORD", 0, ComponentType::Float32, 2), 2),
        input(Element::new("MATERIAL", 0, ComponentType::Uint32, 1), 0),
        input(Element::new("FADE", 0, ComponentType::Float32, 1), 1),
    ];
    let target = Element::system_value(SemanticKind::Target, 0, ComponentType::Float32, 4);
    shader.outputs = vec![Element { usage: ComponentMask::ALL, ..target }];
    pack(&mut shader.inputs, SignaturePoint::PsIn, Strategy::PrefixStable)?;
    pack(&mut shader.outputs, SignaturePoint::PsOut, Strategy::Indexed)?;

    // Every component of the target depends on every input that is read.
    for input in &shader.inputs {
        for scalar in input.usage.columns().filter_map(|column| input.scalar(0, column)) {
            shader.dependence.input_to_output[0].insert_all(scalar, (0..4).collect());
        }
    }

    // Each class of registers is bound by itself.
    let resources = [
        (ResourceType::Sampler, ResourceKind::Sampler, Some(2)),
        (ResourceType::SrvTyped, ResourceKind::Texture2d, None),
    ];
    for (resource_type, kind, register) in resources {
        let request = RegisterRequest { space: 0, register, count: Some(1) };
        let range = bind_registers(&[request], &[]).map_err(|errors| errors[0])?[0];
        let (space, lower_bound, upper_bound) = (range.space, range.lower_bound, range.upper_bound);
        shader.resources.push(Resource {
            resource_type,
            kind,
            space,
            lower_bound,
            upper_bound,
            used_by_atomic64: false,
        });
    }
    Ok(shader)
}

fn main() -> Result<(), Box<dyn Error>> {
    let shader = describe()?;
    for input in &shader.inputs {
        println!("{} is in register {}.{}", input.semantic(0), input.location.unwrap_or_default().row, input.mask());
    }
    println!("The container has {} bytes.", shader.to_container()?.len());
    Ok(())
}

//! What each parameter is to its stage: a plain value, a patch, a stream, or one of a mesh shader's arrays.

use dxsig_container::{InputPrimitive, MAX_STREAMS, OutputTopology, Stage};
use dxsig_pack::SignaturePoint;
use dxsig_sema::{Direction, Function, Module, Object, ObjectKind, Parameter, Role, Type, TypeId, Types};
use dxsig_syntax::{Diagnostic, Span};

use crate::ParameterRole;
use crate::report::Report;

/// The most vertices, and the most primitives, that a mesh shader can output.
const MAX_MESH_OUTPUTS: u32 = 256;

/// Which of a shader's functions a parameter belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Entry(Stage),
    PatchConstantFunction,
}

/// A parameter or result with its meaning worked out.
pub(crate) struct Port<'a> {
    pub parameter: &'a Parameter,
    pub role: ParameterRole,
    /// The type of one vertex or primitive, or else the whole type.
    pub ty: TypeId,
    /// The number of vertices or primitives, or else 1.
    pub count: u32,
    pub input: Option<SignaturePoint>,
    pub output: Option<SignaturePoint>,
    pub object: Option<ObjectKind>,
}

impl Port<'_> {
    pub fn span(&self) -> Span {
        self.parameter.span
    }

    /// The primitive that this input of a geometry shader names.
    pub fn input_primitive(&self) -> Option<InputPrimitive> {
        let patch = (self.object == Some(ObjectKind::InputPatch)).then_some(InputPrimitive::Patch(self.count as u8));
        self.parameter.role.and_then(primitive_of).map(|(primitive, _)| primitive).or(patch)
    }

    /// The topology of a stream.
    pub fn topology(&self) -> Option<OutputTopology> {
        self.object.and_then(topology_of)
    }
}

/// The result and then the parameters of `function`. Those that have errors are left out.
pub(crate) fn ports<'a>(types: &Types, function: &'a Function, owner: Owner, report: &mut Report) -> Vec<Port<'a>> {
    let mut ports: Vec<Port> = Vec::with_capacity(function.parameters.len() + 1);
    for parameter in std::iter::once(&function.result).chain(&function.parameters) {
        let streams = ports.iter().filter(|port| port.topology().is_some()).count();
        let port = classify(types, parameter, owner, streams).and_then(|port| check_unique(&ports, port));
        match port {
            Ok(port) => ports.push(port),
            Err(error) => report.error(error.at(parameter.span)),
        }
    }
    ports
}

/// A stream is `inout` in every function, not only in the entry point.
pub(crate) fn check_streams(module: &Module, report: &mut Report) {
    let is_stream = |ty| module.types.object(ty).and_then(|object| topology_of(object.kind)).is_some();
    let parameters = module.functions.iter().flat_map(|function| &function.parameters);
    for stream in parameters.filter(|parameter| parameter.direction != Direction::InOut && is_stream(parameter.ty.id)) {
        let error = Diagnostic::error("a stream must be an `inout` parameter");
        report.error(error.at(stream.span).help("write `inout` before its type"));
    }
}

fn classify<'a>(types: &Types, parameter: &'a Parameter, owner: Owner, streams: usize) -> Result<Port<'a>, Diagnostic> {
    let ty = parameter.ty.id;
    let port = Port { parameter, role: ParameterRole::Plain, ty, count: 1, input: None, output: None, object: None };
    match (types.object(ty), parameter.role) {
        (Some(object), _) if matches!(object.kind, ObjectKind::InputPatch | ObjectKind::OutputPatch) => {
            patch(port, object, owner)
        }
        (Some(object), _) if topology_of(object.kind).is_some() => stream(port, object, owner, streams),
        (_, Some(role)) => match primitive_of(role) {
            Some((primitive, count)) => geometry_input(types, port, primitive, count, owner),
            None => mesh_parameter(types, port, role, owner),
        },
        _ => plain(types, port, owner),
    }
}

fn plain<'a>(types: &Types, port: Port<'a>, owner: Owner) -> Result<Port<'a>, Diagnostic> {
    use SignaturePoint::*;
    let (input, output) = match owner {
        Owner::Entry(Stage::Vertex) => (VsIn, Ok(VsOut)),
        Owner::Entry(Stage::Hull) => (HsIn, Ok(HsCpOut)),
        Owner::PatchConstantFunction => (PcIn, Ok(PcOut)),
        Owner::Entry(Stage::Domain) => (DsIn, Ok(DsOut)),
        Owner::Entry(Stage::Geometry) => (GsIn, Err("append them to a stream, such as `inout TriangleStream<T>`")),
        Owner::Entry(Stage::Pixel) => (PsIn, Ok(PsOut)),
        Owner::Entry(Stage::Compute) => (CsIn, Err("write results to a buffer or texture")),
        Owner::Entry(Stage::Amplification) => (AsIn, Err("pass results to `DispatchMesh` in the payload")),
        Owner::Entry(Stage::Mesh) => (MsIn, Err("declare them as `out vertices` or `out primitives`")),
    };
    let direction = port.parameter.direction;
    let is_output = matches!(direction, Direction::Out | Direction::InOut)
        && (types.component_count(port.ty) > 0 || port.parameter.semantic.is_some());
    match (direction, output) {
        (Direction::Reference, _) => Err(Diagnostic::error("an entry point cannot have a `groupshared` parameter")),
        (Direction::InOut, _) if owner == Owner::PatchConstantFunction => {
            Err(Diagnostic::error("a patch constant function cannot have an `inout` parameter")
                .help("use one `in` and one `out` parameter"))
        }
        (_, Err(help)) if is_output => {
            Err(Diagnostic::error(format!("{} shaders cannot return values or have plain outputs", input.stage()))
                .help(help))
        }
        _ => Ok(Port {
            input: (direction != Direction::Out).then_some(input),
            output: output.ok().filter(|_| is_output),
            ..port
        }),
    }
}

fn patch(port: Port, object: Object, owner: Owner) -> Result<Port, Diagnostic> {
    let is_input_patch = object.kind == ObjectKind::InputPatch;
    let name = if is_input_patch { "InputPatch" } else { "OutputPatch" };
    let (role, point) = match (owner, is_input_patch) {
        (Owner::Entry(Stage::Hull) | Owner::PatchConstantFunction, true) => {
            (ParameterRole::InputVertices, SignaturePoint::HsCpIn)
        }
        (Owner::PatchConstantFunction, false) => (ParameterRole::OutputPatch, SignaturePoint::HsCpOut),
        (Owner::Entry(Stage::Domain), _) => (ParameterRole::InputVertices, SignaturePoint::DsCpIn),
        (Owner::Entry(Stage::Geometry), true) => (ParameterRole::InputVertices, SignaturePoint::GsVIn),
        (Owner::Entry(stage), _) => return Err(Diagnostic::error(format!("{stage} shaders cannot take an `{name}`"))),
    };
    if port.parameter.direction != Direction::In {
        return Err(Diagnostic::error(format!("an `{name}` can only be an input")).help("remove `out` or `inout`"));
    }
    if object.count == 0 {
        return Err(Diagnostic::error(format!("an `{name}` needs at least one control point")));
    }
    Ok(Port { role, ty: object.element, count: object.count, input: Some(point), object: Some(object.kind), ..port })
}

fn stream(port: Port, object: Object, owner: Owner, number: usize) -> Result<Port, Diagnostic> {
    if owner != Owner::Entry(Stage::Geometry) {
        return Err(Diagnostic::error("only geometry shaders can have a stream"));
    }

    if number == MAX_STREAMS {
        return Err(Diagnostic::error(format!("a geometry shader can have at most {MAX_STREAMS} streams")));
    }
    let role = ParameterRole::Stream(number as u8);
    Ok(Port { role, ty: object.element, output: Some(SignaturePoint::GsOut), object: Some(object.kind), ..port })
}

fn geometry_input<'a>(
    types: &Types,
    port: Port<'a>,
    primitive: InputPrimitive,
    count: u32,
    owner: Owner,
) -> Result<Port<'a>, Diagnostic> {
    if owner != Owner::Entry(Stage::Geometry) {
        return Err(Diagnostic::error(format!("only geometry shaders can have a `{primitive}` parameter")));
    }
    match types.get(port.ty) {
        Type::Array(ty, Some(length)) if length == count => {
            Ok(Port { role: ParameterRole::InputVertices, ty, count, input: Some(SignaturePoint::GsVIn), ..port })
        }
        _ => {
            let name = port.parameter.name.map_or("", |name| name.as_str());
            let error = Diagnostic::error(format!("a `{primitive}` parameter must be an array of {count}"));
            Err(error.help(format!("declare it as `{name}[{count}]`")))
        }
    }
}

fn mesh_parameter<'a>(types: &Types, port: Port<'a>, modifier: Role, owner: Owner) -> Result<Port<'a>, Diagnostic> {
    let (name, role, output) = match modifier {
        Role::Vertices => ("out vertices", ParameterRole::MeshVertices, Some(SignaturePoint::MsOut)),
        Role::Primitives => ("out primitives", ParameterRole::MeshPrimitives, Some(SignaturePoint::MsPOut)),
        Role::Indices => ("out indices", ParameterRole::MeshIndices, None),
        _ => ("in payload", ParameterRole::Payload, None),
    };
    if owner != Owner::Entry(Stage::Mesh) {
        return Err(Diagnostic::error(format!("only mesh shaders can have an `{name}` parameter")));
    }
    let opposite = if role == ParameterRole::Payload { Direction::Out } else { Direction::In };
    if port.parameter.direction == opposite {
        return Err(Diagnostic::error(format!("this parameter must be declared `{name}`")));
    }
    match types.get(port.ty) {
        _ if role == ParameterRole::Payload => Ok(Port { role, ..port }),
        Type::Array(ty, Some(count @ ..=MAX_MESH_OUTPUTS)) => Ok(Port { role, ty, count, output, ..port }),
        _ => Err(Diagnostic::error(format!("an `{name}` parameter must be an array of at most {MAX_MESH_OUTPUTS}"))),
    }
}

/// Patches and the parameters of a mesh shader may each appear once.
fn check_unique<'a>(earlier: &[Port], port: Port<'a>) -> Result<Port<'a>, Diagnostic> {
    let name = match (port.object, port.role) {
        (Some(ObjectKind::InputPatch), _) => "InputPatch",
        (Some(ObjectKind::OutputPatch), _) => "OutputPatch",
        (_, ParameterRole::MeshVertices) => "vertices",
        (_, ParameterRole::MeshPrimitives) => "primitives",
        (_, ParameterRole::MeshIndices) => "indices",
        (_, ParameterRole::Payload) => "payload",
        _ => return Ok(port),
    };
    match earlier.iter().find(|other| (other.object, other.role) == (port.object, port.role)) {
        Some(first) => Err(Diagnostic::error(format!("a function can have only one `{name}` parameter"))
            .label(first.span(), "the first is here")),
        None => Ok(port),
    }
}

/// The primitive that a modifier names, and its number of vertices.
fn primitive_of(role: Role) -> Option<(InputPrimitive, u32)> {
    match role {
        Role::Point => Some((InputPrimitive::Point, 1)),
        Role::Line => Some((InputPrimitive::Line, 2)),
        Role::Triangle => Some((InputPrimitive::Triangle, 3)),
        Role::LineAdj => Some((InputPrimitive::LineAdjacency, 4)),
        Role::TriangleAdj => Some((InputPrimitive::TriangleAdjacency, 6)),
        Role::Vertices | Role::Indices | Role::Primitives | Role::Payload => None,
    }
}

fn topology_of(kind: ObjectKind) -> Option<OutputTopology> {
    match kind {
        ObjectKind::PointStream => Some(OutputTopology::PointList),
        ObjectKind::LineStream => Some(OutputTopology::LineStrip),
        ObjectKind::TriangleStream => Some(OutputTopology::TriangleStrip),
        _ => None,
    }
}

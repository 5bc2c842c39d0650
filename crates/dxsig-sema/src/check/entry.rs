//! Finds the entry point and evaluates its attributes.

use dxsig_syntax::ast::{self, ExpressionKind, Id, Literal};
use dxsig_syntax::{Diagnostic, Symbol};

use super::function::SignatureId;
use super::scope::{Entity, EntryId, ScopeId};
use super::{Checker, Result};
use crate::{Attribute, Constant, Direction, ExprId, FunctionId, Scalar, Semantic, Type, TypeId};

impl Checker<'_> {
    pub(super) fn check_entry_point(&mut self, name: &str) -> Result<()> {
        let declarations = self.functions_called(Symbol::intern(name));
        let mut definitions = declarations.iter().filter(|(_, syntax)| self.unit[*syntax].body.is_some());
        let entry = match (definitions.next(), definitions.next()) {
            (Some(&(entry, _)), None) => entry,
            (Some(&(_, second)), Some(&(_, first))) => {
                let error = Diagnostic::error(format!("the entry point `{name}` is defined more than once"));
                return Err(error.at(self.unit[second].name.span).label(self.unit[first].name.span, "also here"));
            }
            (None, _) => {
                let error = Diagnostic::error(format!("missing entry point definition: no function `{name}`"));
                return Err(error.help("name the entry point with -E"));
            }
        };
        let signature = self.signature(entry)?;
        self.module.entry = self.function(signature);
        // A definition inherits the attributes of its prototypes.
        for &(declaration, syntax) in declarations.iter().rev() {
            let other = self.signature(declaration)?;
            if self.have_same_parameters(signature, other) {
                for attribute in self.unit[syntax].attributes.iter() {
                    self.entry_attribute(self.unit[attribute])?;
                }
            }
        }
        Ok(())
    }

    /// The declarations of a function at file scope, the last one first.
    fn functions_called(&self, name: Symbol) -> Vec<(EntryId, Id<ast::Function>)> {
        let function = |entry: EntryId| match self.scopes[entry].entity {
            Entity::Function(syntax, _) => Some((entry, syntax)),
            _ => None,
        };
        self.scopes.declarations(ScopeId::FILE, name).filter_map(function).collect()
    }

    fn entry_attribute(&mut self, attribute: ast::Attribute) -> Result<()> {
        macro_rules! set {
            ($field:ident = $value:expr) => {
                self.module.attributes.$field = Some(Attribute { value: $value, span: attribute.span })
            };
        }
        macro_rules! set_once {
            ($field:ident = $value:expr) => {{
                let value = $value;
                if self.module.attributes.$field.as_ref().is_some_and(|earlier| earlier.value != value) {
                    bail!(attribute.span, "`{}` is given twice, with different arguments", attribute.name.symbol);
                }
                set!($field = value)
            }};
        }
        if attribute.namespace.is_some() {
            return Ok(());
        }
        match attribute.name.symbol.as_str().to_ascii_lowercase().as_str() {
            "shader" => set_once!(shader = self.text_argument(attribute)?),
            "numthreads" => set!(num_threads = self.integer_arguments(attribute, 3)?),
            "wavesize" => set_once!(wave_size = self.integer_arguments(attribute, 1)?),
            "maxvertexcount" => set!(max_vertex_count = self.integer_arguments::<1>(attribute, 1)?[0]),
            "instance" => set!(instance = self.integer_arguments::<1>(attribute, 1)?[0]),
            "domain" => set!(domain = self.text_argument(attribute)?),
            "partitioning" => set!(partitioning = self.text_argument(attribute)?),
            "outputtopology" => set!(output_topology = self.text_argument(attribute)?),
            "outputcontrolpoints" => set!(output_control_points = self.integer_arguments::<1>(attribute, 1)?[0]),
            "patchconstantfunc" if self.options.is_hull_shader => {
                set!(patch_constant_function = self.patch_constant_function(attribute)?);
            }
            "maxtessfactor" => set!(max_tess_factor = self.float_argument(attribute)?),
            "clipplanes" => set!(clip_planes = self.clip_planes(attribute)?),
            "rootsignature" => set!(root_signature = self.text_argument(attribute)?),
            "earlydepthstencil" => set!(early_depth_stencil = ()),
            _ => {}
        }
        Ok(())
    }

    fn text_argument(&self, attribute: ast::Attribute) -> Result<String> {
        match self.unit[attribute.arguments] {
            [ast::Expression { kind: ExpressionKind::Literal(Literal::String(text)), .. }] => Ok(text.as_str().into()),
            _ => bail!(attribute.span, "`{}` takes one string", attribute.name.symbol),
        }
    }

    /// From `required` to `N` arguments, with 0 for those left out.
    fn integer_arguments<const N: usize>(&mut self, attribute: ast::Attribute, required: usize) -> Result<[u32; N]> {
        if !(required..=N).contains(&attribute.arguments.len()) {
            let count = if required == N { N.to_string() } else { format!("{required} to {N}") };
            bail!(attribute.span, "the number of arguments of `{}` must be {count}", attribute.name.symbol);
        }
        let mut values = [0; N];
        for (value, argument) in values.iter_mut().zip(attribute.arguments.iter()) {
            *value = self.integer_constant(argument)? as u32;
        }
        Ok(values)
    }

    fn float_argument(&mut self, attribute: ast::Attribute) -> Result<f32> {
        let Some(argument) = attribute.arguments.get(0) else {
            bail!(attribute.span, "`{}` takes one number", attribute.name.symbol);
        };
        Ok(match self.scalar_constant(argument)? {
            Constant::Float(value) => value as f32,
            other => other.as_integer() as f32,
        })
    }

    fn clip_planes(&mut self, attribute: ast::Attribute) -> Result<Vec<ExprId>> {
        let planes = self.operands(attribute.arguments)?;
        planes.into_iter().map(|plane| self.convert(plane, TypeId::vector(Scalar::Float, 4))).collect()
    }

    /// Among overloads, DXC takes the last one that outputs a tessellation factor.
    fn patch_constant_function(&mut self, attribute: ast::Attribute) -> Result<FunctionId> {
        let name = self.text_argument(attribute)?;
        let mut signatures = Vec::new();
        for (entry, _) in self.functions_called(Symbol::intern(&name)) {
            signatures.push(self.signature(entry)?);
        }
        let chosen = signatures.iter().find(|&&signature| self.outputs_tess_factor(signature)).or(signatures.first());
        match chosen.map(|&signature| self.function(signature)) {
            Some(function) if self.module[function].is_defined => Ok(function),
            _ => bail!(attribute.span, "the patch constant function `{name}` is not defined"),
        }
    }

    fn outputs_tess_factor(&self, signature: SignatureId) -> bool {
        let signature = &self.signatures[signature.index()];
        let parameters = signature.parameters.iter().chain([&signature.result]);
        let outputs = parameters.filter(|parameter| parameter.direction != Direction::In);
        let mut pending: Vec<(Option<Semantic>, TypeId)> =
            outputs.map(|output| (output.semantic, output.ty.id)).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some((semantic, ty)) = pending.pop() {
            if semantic.is_some_and(|semantic| semantic.name.as_str().to_ascii_lowercase().contains("tessfactor")) {
                return true;
            }
            if let Type::Struct(record) = self.module.ty(ty)
                && seen.insert(record)
            {
                pending.extend(self.module[record].fields.iter().map(|field| (field.semantic, field.ty.id)));
            }
        }
        false
    }
}

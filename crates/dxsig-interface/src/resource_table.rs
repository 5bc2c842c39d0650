//! The resource table of PSV0: the order of the surviving resources, and their registers.

use dxsig_container::{Resource, ResourceClass, ResourceKind, ResourceType, Stage};
use dxsig_flow::{ResourceId, ResourceUse};
use dxsig_pack::{BindError, RegisterRequest, bind_registers};
use dxsig_sema::{BufferId, GlobalId, Module, Object, ObjectKind, Register, Storage, Type, TypeId};
use dxsig_syntax::{Diagnostic, Span, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::member_order::{MemberOrder, order_members};
use crate::report::{Report, alternatives};
use crate::resource_members::member_of;
use crate::resource_types::{is_rasterizer_ordered, record_of};
use crate::{BodyResults, Origin, ResourceKey, Settings};

/// The order of records within a class. It follows from when DXC makes each record.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    Globals,
    Declared(u32),
    Member(MemberOrder),
    TextureBuffer(u32),
}

/// A resource that has no registers yet.
struct Candidate {
    name: Symbol,
    span: Span,
    object: ObjectKind,
    resource_type: ResourceType,
    kind: ResourceKind,
    request: RegisterRequest,
    order: Order,
    used_by_atomic64: bool,
}

impl Candidate {
    /// DXC has a `tbuffer` among both the CBVs and the SRVs when it reserves registers.
    fn reserves(&self, class: ResourceClass) -> bool {
        self.resource_type.class() == class || (self.kind, class) == (ResourceKind::TBuffer, ResourceClass::Cbv)
    }
}

pub(crate) struct ResourceTable<'a> {
    module: &'a Module,
    settings: &'a Settings<'a>,
    body: &'a BodyResults<'a>,
    /// The types of the resources that the body mentions.
    objects: Vec<Object>,
    member_orders: FxHashMap<ResourceId, MemberOrder>,
}

impl<'a> ResourceTable<'a> {
    pub fn new(module: &'a Module, settings: &'a Settings, body: &'a BodyResults) -> Self {
        let member_orders = order_members(module, body.resources, body.member_uses);
        let mut table = Self { module, settings, body, objects: Vec::new(), member_orders };
        for &key in body.resources {
            let object = match key {
                ResourceKey::Global(id) => table.object_in(id),
                ResourceKey::Member(id, at) => {
                    member_of(&module.types, &module[id], at, &[]).map(|member| member.object)
                }
                ResourceKey::Globals | ResourceKey::Block(_) => None,
            };
            table.objects.extend(object.filter(|object| !table.objects.contains(object)));
        }
        table
    }

    /// The records, and where each is declared.
    pub fn build(&self, report: &mut Report) -> (Vec<Resource>, Vec<Origin>) {
        let mut survivors: Vec<_> = self.body.facts.resources.iter().filter_map(|used| self.survivor(used)).collect();
        survivors.sort_by_key(|candidate| (candidate.resource_type.class(), candidate.order));
        let reserved = if self.settings.legacy_resource_reservation { self.reserved(report) } else { Vec::new() };

        let mut records = Vec::with_capacity(survivors.len());
        for candidates in survivors.chunk_by(|a, b| a.resource_type.class() == b.resource_type.class()) {
            let class = candidates[0].resource_type.class();
            let requests: Vec<_> = candidates.iter().map(|candidate| candidate.request).collect();
            let reserved: Vec<_> =
                reserved.iter().filter(|other| other.reserves(class)).map(|other| other.request).collect();
            match bind_registers(&requests, &reserved) {
                Ok(ranges) => records.extend(candidates.iter().zip(ranges).map(|(candidate, range)| Resource {
                    resource_type: candidate.resource_type,
                    kind: candidate.kind,
                    space: range.space,
                    lower_bound: range.lower_bound,
                    upper_bound: range.upper_bound,
                    used_by_atomic64: candidate.used_by_atomic64,
                })),
                Err(errors) => errors.into_iter().for_each(|error| report.error(explain(error, candidates, class))),
            }
        }
        for view in survivors.iter().filter(|c| is_rasterizer_ordered(c.object) && self.settings.stage != Stage::Pixel)
        {
            let error =
                Diagnostic::error(format!("`{}` is rasterizer-ordered, so only pixel shaders can use it", view.name));
            report.invalid(error.at(view.span));
        }
        let origin = |candidate: &Candidate| Origin { name: Some(candidate.name), span: candidate.span };
        (records, survivors.iter().map(origin).collect())
    }

    /// The error for a variable that can hold either of two resources.
    pub fn ambiguity(&self, resources: [ResourceId; 2]) -> Diagnostic {
        let mut both: Vec<_> = resources.into_iter().filter_map(|id| self.mentioned(id)).collect();
        both.sort_by_key(|candidate| candidate.order);
        let names = alternatives(both.iter().map(|candidate| format!("`{}`", candidate.name)));
        let error = Diagnostic::error(format!("which resource a variable holds, {names}, is known only at run time"));
        let error = error.at(both.first().map_or(Span::NONE, |candidate| candidate.span));
        let error = both.iter().skip(1).fold(error, |error, other| error.label(other.span, "the other is here"));
        error.help("use each in its own branch, or make them elements of one array")
    }

    fn survivor(&self, used: &ResourceUse) -> Option<Candidate> {
        let mut candidate = self.mentioned(used.resource)?;
        if used.has_counter && candidate.resource_type == ResourceType::UavStructured {
            candidate.resource_type = ResourceType::UavStructuredWithCounter;
        }
        Some(Candidate { used_by_atomic64: used.has_64_bit_atomics, ..candidate })
    }

    fn mentioned(&self, id: ResourceId) -> Option<Candidate> {
        match self.body.resources[id.0 as usize] {
            ResourceKey::Globals => {
                let request = RegisterRequest { space: 0, register: None, count: Some(1) };
                self.candidate(
                    Symbol::intern("$Globals"),
                    Span::NONE,
                    ObjectKind::ConstantBuffer,
                    request,
                    Order::Globals,
                )
            }
            ResourceKey::Block(block) => self.block(block),
            ResourceKey::Global(global) => self.global(global),
            ResourceKey::Member(global, component) => self.member(global, component, self.member_orders[&id]),
        }
    }

    /// Every declared resource, used or not.
    fn reserved(&self, report: &mut Report) -> Vec<Candidate> {
        let globals = (0..self.module.globals.len()).map(GlobalId::new);
        let globals =
            globals.filter(|&id| self.module[id].storage == Storage::Resource(None)).map(|id| self.global(id));
        let blocks = (0..self.module.buffers.len()).map(|index| self.block(BufferId::new(index)));
        let all: Vec<_> = globals.chain(blocks).flatten().collect();
        let is_refused = |candidate: &&Candidate| {
            candidate.request.count.is_none()
                && !matches!(candidate.kind, ResourceKind::CBuffer | ResourceKind::TBuffer)
        };
        for array in all.iter().filter(is_refused) {
            let error = Diagnostic::error(format!(
                "`{}` is unbounded, which legacy register reservation does not allow",
                array.name
            ));
            report.error(
                error.at(array.span).help("use a profile of 5_1 or later, without `-flegacy-resource-reservation`"),
            );
        }
        all
    }

    fn block(&self, id: BufferId) -> Option<Candidate> {
        let block = &self.module[id];
        let object = if block.is_texture_buffer { ObjectKind::TextureBuffer } else { ObjectKind::ConstantBuffer };
        self.candidate(
            block.name,
            block.span,
            object,
            self.request(&block.registers, Some(1)),
            Order::Declared(block.order),
        )
    }

    fn global(&self, id: GlobalId) -> Option<Candidate> {
        let global = &self.module[id];
        let request = self.request(&global.registers, self.array_size(global.ty.id));
        self.candidate(global.name, global.span, self.object_in(id)?.kind, request, Order::Declared(global.order))
    }

    /// A `register` on a variable numbers its resources of that class in order, in space 0. DXC counts only those whose
    /// type the shader mentions somewhere.
    fn member(&self, id: GlobalId, component: u32, order: MemberOrder) -> Option<Candidate> {
        let (types, global) = (&self.module.types, &self.module[id]);
        let class_of = |object: &Object| record_of(object.kind).map(|(resource_type, _)| resource_type.class());
        let object = member_of(types, global, component, &[])?.object;
        let class = class_of(&object)?;
        let counted: Vec<_> = self.objects.iter().copied().filter(|other| class_of(other) == Some(class)).collect();
        let member = member_of(types, global, component, &counted)?;
        let first = global.registers.iter().filter_map(|register| register.slot).rfind(|slot| slot.0 == class.letter());
        let first = first.filter(|_| self.keeps_registers(global.storage));
        let register = first.map(|(_, first)| first.wrapping_add(member.position));
        let request = RegisterRequest { space: 0, register, count: Some(1) };
        self.candidate(Symbol::intern(&member.name), global.span, object.kind, request, Order::Member(order))
    }

    /// DXC files the registers of members under the number of their block. It loses them if it then renumbers the block,
    /// which happens when `$Globals` or an earlier block is unused.
    fn keeps_registers(&self, storage: Storage) -> bool {
        let (Storage::Uniform(Some(own)) | Storage::Resource(Some(own))) = storage else {
            return storage == Storage::Uniform(None);
        };
        let block_of = |&key: &ResourceKey| match key {
            ResourceKey::Globals => Some(None),
            ResourceKey::Block(block) => Some(Some(block)),
            ResourceKey::Member(global, _) => match self.module[global].storage {
                Storage::Uniform(block) | Storage::Resource(block @ Some(_)) => Some(block),
                _ => None,
            },
            ResourceKey::Global(_) => None,
        };
        let number = |block: Option<BufferId>| block.map_or(0, |block| self.module[block].number + 1);
        let used: FxHashSet<_> = self.body.resources.iter().filter_map(block_of).map(number).collect();
        (0..number(Some(own))).all(|earlier| used.contains(&earlier))
    }

    fn object_in(&self, id: GlobalId) -> Option<Object> {
        self.module.types.object(self.module.types.innermost(self.module[id].ty.id))
    }

    /// The product of all dimensions, or `None` if one is unbounded.
    fn array_size(&self, ty: TypeId) -> Option<u32> {
        match self.module.ty(ty) {
            Type::Array(element, length) => length?.checked_mul(self.array_size(element)?),
            _ => Some(1),
        }
    }

    /// A later `register` overrides what it names. With a number, its space is 0 unless it says otherwise.
    fn request(&self, registers: &[Register], count: Option<u32>) -> RegisterRequest {
        let automatic = self.settings.auto_binding_space;
        let space = registers
            .last()
            .map_or(automatic, |last| last.space.unwrap_or(if last.slot.is_some() { 0 } else { automatic }));
        RegisterRequest {
            space,
            register: registers
                .iter()
                .rev()
                .find_map(|register| Some(register.slot?.1))
                .filter(|&number| number != u32::MAX),
            count,
        }
    }

    fn candidate(
        &self,
        name: Symbol,
        span: Span,
        object: ObjectKind,
        mut request: RegisterRequest,
        order: Order,
    ) -> Option<Candidate> {
        let (resource_type, kind) = record_of(object)?;
        let table = self.settings.binding_table.filter(|_| request.register.is_none());
        if let Some((register, space)) = table.and_then(|table| table.get(name.as_str(), resource_type.class())) {
            request = RegisterRequest { space, register: Some(register), ..request };
        }
        let order = match order {
            Order::Declared(position) if kind == ResourceKind::TBuffer => Order::TextureBuffer(position),
            other => other,
        };
        Some(Candidate { name, span, object, resource_type, kind, request, order, used_by_atomic64: false })
    }
}

fn explain(error: BindError, candidates: &[Candidate], class: ResourceClass) -> Diagnostic {
    let letter = class.letter();
    let extent = |Candidate { name, request, .. }: &Candidate| match (request.register, request.count) {
        (Some(first), Some(1)) => format!("`{name}` has {letter}{first}"),
        (Some(first), Some(count)) => {
            format!("`{name}` has {letter}{first} to {letter}{}", first.saturating_add(count.saturating_sub(1)))
        }
        (Some(first), None) => format!("`{name}` is unbounded, so it has every register from {letter}{first}"),
        (None, _) => format!("`{name}` is unbounded, so it has the rest of the space"),
    };
    let (BindError::Overlap { resource, .. } | BindError::NoRoom { resource, .. }) = error;
    let Candidate { name, span, request, .. } = &candidates[resource];
    let (diagnostic, other) = match error {
        BindError::Overlap { other, .. } => {
            let message = format!(
                "the registers of `{name}` and `{}` overlap in space {}",
                candidates[other].name, request.space
            );
            (Diagnostic::error(message).label(*span, extent(&candidates[resource])), Some(other))
        }
        BindError::NoRoom { unbounded, .. } => (
            Diagnostic::error(format!("space {} has no `{letter}` registers left for `{name}`", request.space)),
            unbounded,
        ),
    };
    let others = other.map(|other| &candidates[other]).into_iter();
    let diagnostic = others.fold(diagnostic.at(*span), |diagnostic, other| diagnostic.label(other.span, extent(other)));
    diagnostic.help("give one of them other registers, or a space of its own")
}

//! DXC's answers to `__has_feature` and its like. They are those of its clang, and say little about HLSL.

use crate::{Symbol, sym};

/// Every feature but those of Objective-C and Apple's frameworks.
const FEATURES: &str = "assume_nonnull attribute_analyzer_noreturn attribute_availability \
    attribute_availability_app_extension attribute_availability_with_message attribute_deprecated_with_message \
    attribute_ext_vector_type attribute_overloadable attribute_unavailable_with_message attribute_unused_on_fields \
    c_thread_safety_attributes enumerator_attributes has_nothrow_assign has_nothrow_constructor has_nothrow_copy \
    has_trivial_assign has_trivial_constructor has_trivial_copy has_trivial_destructor has_virtual_destructor \
    is_abstract is_base_of is_class is_constructible is_convertible_to is_empty is_enum is_final is_literal is_pod \
    is_polymorphic is_standard_layout is_trivial is_trivially_assignable is_trivially_constructible \
    is_trivially_copyable is_union nullability ownership_holds ownership_returns ownership_takes underlying_type";

/// What is an extension without being a feature.
const EXTENSIONS: &str = "c_alignas c_alignof c_atomic c_generic_selections c_static_assert cxx_atomic \
    cxx_binary_literals cxx_deleted_functions cxx_explicit_conversions cxx_inline_namespaces \
    cxx_local_type_template_args cxx_nonstatic_member_init cxx_override_control cxx_range_for \
    cxx_reference_qualified_functions cxx_rvalue_references cxx_variable_templates cxx_variadic_templates";

const APPLE_PREFIXES: [&str; 5] = ["arc_", "objc_", "attribute_cf_", "attribute_ns_", "attribute_objc_"];

/// The attributes and built-in functions that portable headers ask for, by whether DXC has them.
const ATTRIBUTES: [&str; 2] = [
    "aligned always_inline cold const constructor deprecated destructor ext_vector_type flatten format hot malloc \
    may_alias noinline nonnull noreturn nothrow overloadable packed pure section unavailable unused used vector_size \
    visibility warn_unused_result weak",
    "alloc_size assume fallthrough maybe_unused no_unique_address nodiscard noescape",
];
const BUILT_INS: [&str; 2] = [
    "__builtin_assume __builtin_assume_aligned __builtin_bswap16 __builtin_bswap32 __builtin_bswap64 __builtin_clz \
    __builtin_clzll __builtin_constant_p __builtin_ctz __builtin_ctzll __builtin_debugtrap __builtin_expect \
    __builtin_memcpy __builtin_popcount __builtin_popcountll __builtin_prefetch __builtin_shufflevector \
    __builtin_trap __builtin_unreachable",
    "__builtin_add_overflow __builtin_bit_cast __builtin_bitreverse32 __builtin_is_constant_evaluated \
    __builtin_mul_overflow __builtin_offsetof __builtin_sub_overflow",
];

/// What `question(name)` gives in DXC, if that is known here.
pub(super) fn answer(question: Symbol, name: &str) -> Option<bool> {
    let plain = name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).unwrap_or(name);
    let holds = |list: &str, name: &str| list.split(' ').any(|listed| listed == name);
    let look_up = |[present, absent]: [&str; 2], name| {
        holds(present, name).then_some(true).or(holds(absent, name).then_some(false))
    };
    match question {
        sym::HAS_ATTRIBUTE => look_up(ATTRIBUTES, plain),
        sym::HAS_BUILTIN => look_up(BUILT_INS, name),
        _ if APPLE_PREFIXES.iter().any(|prefix| plain.starts_with(prefix)) => None,
        _ => Some(holds(FEATURES, plain) || (question == sym::HAS_EXTENSION && holds(EXTENSIONS, plain))),
    }
}

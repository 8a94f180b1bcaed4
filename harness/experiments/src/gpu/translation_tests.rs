//! Every kernel must translate for the drivers that the tests do not run on.

use gunnery_engine::{Answers, Board, Rules, Touching};
use naga::{
    BinaryOperator, Expression, Handle, Module, Scalar, TypeInner,
    back::{msl, spv},
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};

use super::{
    shader::{Kernels, sources},
    tests::{STRATEGIES, plan},
};
use crate::{Device, Experiment};

fn validated(source: &str) -> (Module, ModuleInfo) {
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|it| panic!("{}", it.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::SHADER_INT64).validate(&module).unwrap();
    (module, info)
}

/// Whether a constructor is given `a & b` or `a | b` of booleans. That translates, and Metal's compiler then refuses
/// to narrow the integer: <https://github.com/gfx-rs/wgpu/issues/9805>.
fn narrows_in_metal((module, info): &(Module, ModuleInfo)) -> bool {
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries =
        module.entry_points.iter().enumerate().map(|(at, it)| (&it.function, info.get_entry_point(at)));
    functions.chain(entries).any(|(function, types)| {
        let is_integer_in_metal = |&part: &Handle<Expression>| {
            use BinaryOperator::{And, InclusiveOr};
            matches!(function.expressions[part], Expression::Binary { op: And | InclusiveOr, .. })
                && *types[part].ty.inner_with(&module.types) == TypeInner::Scalar(Scalar::BOOL)
                && !function.named_expressions.contains_key(&part)
        };
        function.expressions.iter().any(|(_, expression)| {
            matches!(expression, Expression::Compose { components, .. } if components.iter().any(is_integer_in_metal))
        })
    })
}

#[test]
fn every_kernel_translates_to_metal_and_spir_v() {
    let gpu = Device::gpu().unwrap();
    for (side, touching, answers, placement) in [
        (10, Touching::Any, Answers::SunkName, "uniform"),
        (10, Touching::None, Answers::Hit, "sequential"),
        (15, Touching::Corners, Answers::HitName, "uniform"),
    ] {
        let rules = Rules::classic()
            .to_builder()
            .board(Board::new(side, side).unwrap())
            .touching(touching)
            .answers(answers);
        let experiment = Experiment::run(STRATEGIES).rules(rules.build().unwrap()).placement(placement);
        let Kernels { hide, play, tally } = sources(plan(&experiment, &gpu).gpu.as_ref().unwrap());
        for source in play.into_iter().chain([hide.unwrap(), tally]) {
            let kernel @ (module, info) = &validated(&source);
            // The first version with 64-bit integers in buffers.
            let metal = msl::Options { lang_version: (2, 3), ..Default::default() };
            let (_, translated) = msl::write_string(module, info, &metal, &Default::default()).unwrap();
            assert!(matches!(translated.entry_point_names[..], [Ok(_)]));
            assert!(!narrows_in_metal(kernel), "{source}");
            spv::write_vec(module, info, &Default::default(), None).unwrap();
        }
    }
}

#[test]
fn the_pattern_that_metal_refuses_is_found() {
    let narrows = |body| {
        narrows_in_metal(&validated(&format!(
            "struct S {{ it: bool }} fn f(a: bool, b: bool) -> S {{ {body} }}"
        )))
    };
    assert!(narrows("return S(a & b);") && !narrows("let both = a & b; return S(both);"));
}

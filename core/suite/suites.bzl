"""Turns parameter blocks into suites: an object for each kernel, their checks, and lists of them."""

load("//tools:cc.bzl", "cc_library", "cc_test")

# Each kernel with the folders of core/family that it has fields for, in the order of core/kernel/kernel.h.
_KERNELS = {
    "portable": ["sextic", "tate", "binary", "ternary"],
    "avx2": ["sextic", "binary", "ternary"],
    "avx512": ["sextic", "tate", "binary", "ternary"],
}

# How a family's template takes each kind of field from a kernel's fields.h.
_FIELDS = {
    "binary": "{fields}::BinaryLimbs",
    "prime": "{fields}::Prime<{params}::kPrime>",
    "ternary": "{fields}::Ternary",
}

# Each family's folder in core/family, and its kind of field.
_FAMILIES = {
    "bls12": ("sextic", "prime"),
    "bn": ("sextic", "prime"),
    "mnt6": ("tate", "prime"),
    "ss2": ("binary", "binary"),
    "ss3": ("ternary", "ternary"),
    "ssp": ("tate", "prime"),
    "tz2": ("binary", "binary"),
}

_PACKAGE = "//core/suite/parameters"

# core/kernel/shared_code.h explains the order of these lines.
_OBJECT = """#include "core/suite/parameters/{id}.h"
#include "core/suite/shared_code.h"
{begin}
#include "core/family/{folder}/{family}.h"
#include "core/kernel/{kernel}/fields.h"
#include "core/suite/kernel_suite.h"
{includes}
{end}
namespace pairingd::core {{
std::unique_ptr<Suite> {factory}() {{
  using Pairing = {template}<{params}, {field}>;
  {proof}
  return std::make_unique<KernelSuite<Pairing>>();
}}
{with_portable}
}}  // namespace pairingd::core
"""

_WITH_PORTABLE = """std::unique_ptr<Suite> {name}(std::unique_ptr<Suite> lanes) {{
  return WithScalarField<{field}>(std::move(lanes), {factory}(), kPortableBesideAvx2);
}}"""

_LIST = """#include "core/suite/registry.h"
{includes}
namespace pairingd::core {{
{declarations}
std::span<const SuiteInfo> AllSuites() {{
  static constexpr SuiteInfo kSuites[] = {{{entries}}};
  return kSuites;
}}
}}  // namespace pairingd::core
"""

def _source_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name.removesuffix("_source") + ".cc")
    ctx.actions.write(out, ctx.attr.text.format(**{
        key: "\n".join(getattr(ctx.attr, key))
        for key in ["includes", "declarations", "entries"]
    }) if ctx.attr.entries else ctx.attr.text)
    return DefaultInfo(files = depset([out]))

_source = rule(
    doc = "A C++ source of `text`. If there are entries, the three lists fill its blanks.",
    implementation = _source_impl,
    attrs = {
        "declarations": attr.string_list(),
        "entries": attr.string_list(),
        "includes": attr.string_list(),
        "text": attr.string(),
    },
)

def _flag_impl(ctx):
    for name in ctx.build_setting_value:
        if name not in ctx.attr.names:
            fail("--suites names %r; the suites are %s" % (name, ", ".join(ctx.attr.names)))
    out = ctx.actions.declare_file("left_out.txt")
    ctx.actions.write(out, " ".join([name for name in ctx.attr.names if name not in ctx.build_setting_value]))
    return DefaultInfo(files = depset([out]))

_flag = rule(
    doc = "The flag --suites. For tests, its file lists the suites that it leaves out.",
    implementation = _flag_impl,
    attrs = {"names": attr.string_list()},
    build_setting = config.string_list(flag = True),
)

def suite(name, family, params, library = None, kernels = _KERNELS):
    """Describes a suite, for `define_suites` and `suite_list`.

    Args:
      name: Its name in the API. Its parameter block is in the header of that name, with `_` for `-`.
      family: A header in core/family.
      params: The type of the parameter block.
      library: The header, target and function that give some steps to another library, if any do.
      kernels: The kernels to consider.

    Returns:
      A struct of these, and of what follows from them.
    """
    folder, kind = _FAMILIES[family]
    id = name.replace("-", "_")
    variants = [kernel for kernel in kernels if folder in _KERNELS[kernel]]
    return struct(
        name = name,
        id = id,
        family = family,
        folder = folder,
        kind = kind,
        params = params,
        library = library,
        variants = variants,
        # Only the lanes of a prime field leave sums unreduced, and so need the overflow proof.
        test_variants = variants + [v + "_tracked" for v in variants if kind == "prime" and v != "portable"],
        # The name of SuiteInfo::with_portable, if there is one.
        with_portable = "WithPortable" + _camel(id) if kind == "prime" and "avx2" in variants else None,
    )

def _on_processors(s):
    """The suite as each processor has it. Only x86 has vector kernels and other libraries."""
    return [("x86_64", s), ("aarch64", suite(s.name, s.family, s.params, kernels = ["portable"]))]

def _camel(words):
    return words.title().replace("_", "")

def _factory(s, variant):
    return "Create" + _camel(variant + "_" + s.id)

def _factories(s, variants, suffix):
    return ", ".join([_factory(s, k + suffix) if k + suffix in variants else "nullptr" for k in _KERNELS])

def _if_chosen(s, chosen, otherwise = []):
    return select({"%s:has_%s" % (_PACKAGE, s.id): chosen, "//conditions:default": otherwise})

def _size_flags(s, kernel):
    """What makes an object smaller and about as quick, as //tests/bench:core measures it."""
    if s.kind == "ternary":
        return ["-Os"]

    # These fields unroll their own loops. The same flag would cost avx512's BLS12 curves 3%.
    if s.kind == "prime" and (kernel == "avx2" or kernel == "avx512" and s.folder == "tate"):
        return ["-fno-unroll-loops"]
    return []

def _object(s, variant, lint):
    name = s.id + "_" + variant
    kernel = variant.removesuffix("_tracked")
    vector = kernel != "portable"
    tracked = variant != kernel
    joins = s.with_portable and not vector
    field = _FIELDS[s.kind].format(fields = _camel(variant) + "Fields", params = s.params)
    _source(name = name + "_source", text = _OBJECT.format(
        id = s.id,
        folder = s.folder,
        family = s.family,
        kernel = kernel,
        begin = '#include "core/kernel/%s/target.h"\nPAIRINGD_BEGIN_%s' % (kernel, kernel.upper()) if vector else "",
        end = "PAIRINGD_END_" + kernel.upper() if vector else "",
        factory = _factory(s, variant),
        template = _camel(s.family),
        params = s.params,
        field = field,
        includes = '#include "core/suite/closure_proof.h"' if tracked else '#include "core/suite/two_fields.h"' if joins else "",
        proof = "ProveGroupsClosed<Pairing>();" if tracked else "",
        with_portable = _WITH_PORTABLE.format(name = s.with_portable, field = field, factory = _factory(s, variant)) if joins else "",
    ))
    cc_library(
        name = name,
        srcs = [name + "_source"],
        copts = ["-O1"] if tracked else _size_flags(s, kernel),
        tags = [] if lint and not tracked else ["no-tidy"],
        target_compatible_with = _if_chosen(s, [], [":left_out"]),
        deps = [
            ":parameters",
            "//core/family:" + s.folder,
            "//core/kernel:" + kernel,
            "//core/suite:kernel_suite",
        ] + (["//core/suite:two_fields"] if joins else []),
    )

def suite_list(name, suites, only_chosen = False, for_test = False, **kwargs):
    """A library that defines AllSuites() of core/suite/registry.h. A program links exactly one.

    Args:
      name: The library's name.
      suites: Results of `suite`.
      only_chosen: Whether to drop the suites that --suites leaves out, or else to need them all.
      for_test: Whether to fill in SuiteInfo::tracked.
      **kwargs: Passed to cc_library.
    """
    lists = {"declarations": [], "deps": ["//core/suite:registry"], "entries": [], "includes": []}
    for cpu, s in [pair for each in suites for pair in _on_processors(each)]:
        condition = "%s:has_%s_on_%s" % (_PACKAGE, s.id, cpu) if only_chosen else "@platforms//cpu:" + cpu
        variants = s.test_variants if for_test else s.variants
        header, target, function = s.library or (None, None, "nullptr")
        for key, items in {
            "declarations": ["std::unique_ptr<Suite> %s();" % _factory(s, v) for v in variants] +
                            (["std::unique_ptr<Suite> %s(std::unique_ptr<Suite>);" % s.with_portable] if s.with_portable else []),
            "deps": ["%s:%s_%s" % (_PACKAGE, s.id, v) for v in variants] + ([target] if target else []),
            "entries": ['{%s::kDescription, "%s", {%s}, %s, %s, {%s}},' % (
                s.params,
                s.family,
                _factories(s, variants, ""),
                function,
                s.with_portable or "nullptr",
                _factories(s, variants, "_tracked"),
            )],
            "includes": ['#include "%s"' % h for h in ["core/suite/parameters/%s.h" % s.id, header] if h],
        }.items():
            lists[key] = lists[key] + select({condition: items, "//conditions:default": []})
    deps = lists.pop("deps")
    _source(name = name + "_source", text = _LIST, **lists)
    cc_library(name = name, srcs = [name + "_source"], deps = deps, **kwargs)

def define_suites(name, suites):
    """Gives each suite its objects and the test SUITE_test, and defines the flag --suites.

    The tests that are too slow to run by default, such as those of constant time, take every suite
    and kernel from the list that this defines.

    Args:
      name: The name of the list of all the suites that the flag chooses.
      suites: Results of `suite`, strongest first.
    """
    names = [s.name for s in suites]
    _flag(name = "chosen", names = names, build_setting_default = names)

    # No platform has this constraint, so `//...` skips what needs a suite that is left out.
    native.constraint_setting(name = "choice")
    native.constraint_value(name = "left_out", constraint_setting = ":choice")

    first = {s.family: s for s in reversed(suites)}
    for s in suites:
        native.config_setting(name = "has_" + s.id, flag_values = {":chosen": s.name})
        for cpu, _ in _on_processors(s):
            native.config_setting(name = "has_%s_on_%s" % (s.id, cpu), constraint_values = ["@platforms//cpu:" + cpu], flag_values = {":chosen": s.name})
        for variant in s.test_variants:
            # A family's other suites are the same templates, which clang-tidy has then seen.
            _object(s, variant, lint = first[s.family] == s)
        suite_list(s.id + "_under_test", [s], for_test = True, tags = ["no-tidy"], testonly = True)
        cc_test(name = s.id + "_test", deps = [s.id + "_under_test", "//core/suite/testing:every_suite_test"])
    suite_list(name, suites, only_chosen = True, visibility = ["//core:above_suite"])

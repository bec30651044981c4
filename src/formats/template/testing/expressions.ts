/** One expression a line, for comparing with OpenTofu. Some are errors on purpose. */
export const sampleExpressions = String.raw`
1 + 2 * 3 - 4 / 2
[7 % 3, -7 % 3, 7.5 % 2, 10 / 4, "5" + 1, -(2), 1e3, 0.00001, -1.25e-9, 1.50]
[1 < 2, "10" > "9", 1 == "1", null == null, [1] == [1], { a = 1 } != { a = 2 }, split(",", "a") == ["a"]]
[!true, !"false", true && "true", false || false]
!"1"
!1
"a" + 1
" 1" + 1
false && [][0]
true || [][0]
[][0] && false
[][0] || true
true && [][0]
[true ? 1 : "a", false ? 1 : null, "true" ? true : "x", true ? 1 : [][0]]
true ? 1 : false
true ? [1] : "a"
true ? [1] : ["a"]
true ? [1, "a"] : []
true ? { a = 1 } : { a = "x" }
true ? { a = 1, b = "x" } : {}
true ? [1, true, {}] : []
(true ? ["a"] : []) == ["a"]
null ? 1 : 2
[for i, v in ["a", "b"] : [i, v] if v != "a"]
{ for k, v in { b = 1, a = 2, B = 3, "10" = 4, "9" = 5 } : upper(k) => v... }
{ for v in ["a", "a"] : v => 1 }
[for k, v in toset(["b", "a", "b"]) : [k, v]]
[for v in "text" : v]
[[{ a = [1, 2] }, { a = [3] }][*].a[0], [{ a = [1, 2] }, { a = [3] }].*.a[0], { a = 1 }[*].a, null[*], [[1]].0]
[["a"]["0"], { "1" = 2 }[1], { ("a") = 1, null = 2, 3 = 4 }]
["a"][1]
["a"][-1]
["a"][0.5]
{ a = 1 }.constructor
{ __proto__ = 1 }.__proto__
toset(["a"])[0]
[try([][0], { a = 1 }.b, "x"), can([][0]), can(1), try(null, 1)]
try([][0])
max([1, 5, 3]...)
[abs(-1.5), ceil(1.2), ceil(-0.5), floor(10 / 3), min(3, "2"), pow(2, 10), signum(-4), sum([1, "2"])]
[parseint("ff", 16), parseint("-0644", 8), tonumber("1e2"), tonumber(null), tostring(1.5), tobool("true")]
parseint("12x", 10)
tonumber("0x10")
tobool("1")
tobool("yes")
tostring([])
sum([])
[range(3), range(0), range(-2), range(1, 4), range(4, 1), range(0, 10, 3), range(0, 2, 0.5), length(range(1024))]
range(1025)
range(1, 4, -1)
[chomp("a\r\n\n"), chomp("a\r"), indent(2, "a\n\nb\n"), trimspace(" \ta\u00a0\n"), trim("?!a?b!", "!?"), trim("aa", "a")]
[trimprefix("aab", "a"), trimsuffix("abb", "b"), trimsuffix("a", ""), startswith("ab", "a"), endswith("ab", "a"), strcontains("ab", "")]
[upper("straße é"), lower("ΟΔΟΣ İ"), title("hello wor_ld o'neil 1st a-b élan"), strrev("a👩‍💻b")]
[substr("hello", 1, 3), substr("hello", -3, -1), substr("hello", 9, 1), substr("🔥👩‍💻x", 1, 1), substr("hello", 1, 0), substr("hello", -9, 2)]
substr("hello", -2, 0)
[split(",", ""), split(",", "a,,b"), split("", "a🔥"), split("", ""), join("-", ["a", 1, true], ["z"]), join(",", [])]
join(",", ["a", null])
join(",", [["a"]])
join(",", "a")
upper(null)
upper("a", "b")
[replace("a.b", ".", "$&"), replace("ab", "", "-"), replace("", "", "-"), replace("a/b", "/", "-"), replace("abc", "/b*/", "-")]
[replace("k=v", "/(\\w)=(?P<x>\\w)/", "$2 $x $1x $$ $"), replace("A\nb", "/(?im)^[[:alpha:]]/", "<$0>"), replace("🔥", "//", "-")]
[regex("b+", "abbc"), regex("(a)(x)?", "a"), regex("(?P<n>\\d+)", "a12"), regexall("\\d", "1a2"), regexall("x", "")]
regex("x", "a")
regex("(", "a")
regex("(?=a)", "a")
[format("%s|%5s|%-5s|%.2s|%q|%t|%%", 1, "é", "b", "hello", "<\"", "true"), format("%[2]s %s %[1]s", "a", "b", "c")]
[format("%d|%03d|%+d|%-4d|%x|%X|%o|%b|%04d", "7", 7, 7, 7, 255, 255, 8, 5, -7), format("%f|%.2f|%8.3f|%.0f", 1.5, 1 / 3, -2, 2.7)]
[format("%v %v %v %v %v", "a", 1.5, true, [1, "a"], null), format("%#v", "a"), format("%v %v", 1000000, 123456), format("%5v|%05s", 1, "a")]
format("%v", 21000000)
format("%d", 1.5)
format("%s")
format("%s", 1, 2)
format("%s", null)
format("100%")
[formatlist("%s:%d", ["a", "b"], 80), formatlist("%s", []), formatlist("%s", "a")]
formatlist("%s%s", ["a"], ["b", "c"])
[length("a👩‍💻"), length([1]), length({ a = 1 }), element(["a", "b"], 3), index(["a", "b"], "b"), one([]), one([1])]
element(["a", "b"], -1)
element([], 0)
length(1)
one([1, 2])
index([1], "1")
[lookup({ a = 1 }, "a"), lookup({ a = 1 }, "b", "x"), lookup({ a = null }, "a", 1), lookup({}, "b", null)]
lookup({}, "a")
[concat([1], ["a"], []), concat(split(",", "a"), range(1)), flatten([[1, [2]], 3, []]), reverse([1, "a"]), slice([1, 2, 3], 1, 2)]
slice([1], 0, 2)
[merge({ a = 1, b = 1 }, null, { b = 2 }), merge(), keys({ b = 1, a = 2 }), values({ b = 1, a = 2 }), zipmap(["a", "b"], [1, "x"])]
[coalesce("", null, "a"), coalesce(1, "a"), coalesce(null, 0), coalescelist([], [1]), compact(["a", "", null, 1])]
coalesce("", "")
[contains([1], 1), contains([1], "1"), distinct([1, "1", 2, 1]), sort([10, 9, "a", "B"]), chunklist([1, 2, 3], 2), chunklist([1], 0)]
[alltrue([]), alltrue(["true", false]), anytrue([null, true]), tolist([1, "a"]), toset([10, 9, 9]), tomap({ a = 1, b = "x" })]
tolist([{ a = 1 }, { a = "x" }])
tolist([[1], ["a", 2]])
tolist([1, true])
[setunion(["b"], ["a", "b"]), setintersection([1, 2], [2, 3]), setsubtract(["a", "b"], ["a"])]
[base64encode("é\n"), base64decode("w6kK"), urlencode("a b/é~*'"), jsondecode("{\"a\":[1.0,null]}")]
base64decode("w6k")
base64decode("/w==")
jsondecode("{")
jsonencode({ b = "<&>\u2028\u0008\u000c\u007f", a = [1, null, true, {}], "10" = 1, "9" = 2 })
[yamlencode("a"), yamlencode(1), yamlencode(null), yamlencode([]), yamlencode("a\nb\n"), yamlencode({ a = [[1, 2], { b = {}, c = [] }] })]
[cidrhost("10.0.1.7/16", 258), cidrhost("10.0.0.0/24", -2), cidrhost("fd00::/64", 34), cidrhost("010.0.0.0/8", 1), cidrnetmask("10.0.0.0/12")]
[cidrsubnet("10.0.0.0/16", 8, 3), cidrsubnet("fd00:fd12:3456:7890::/56", 16, 162), cidrnetmask("0.0.0.0/0")]
cidrhost("10.0.0.0/30", 4)
cidrhost("10.0.0.256/8", 1)
cidrsubnet("10.0.0.0/16", 2, 4)
cidrnetmask("fd00::/64")
[for path in ["", "/", "a", "a/", "/a", "a/b.c", "a//b/../c//", "../x"] : [basename(path), dirname(path)]]
[md5("é"), sha1("é"), sha256("é"), sha512("é"), base64sha256("é"), nonsensitive(sensitive([1]))]
[setproduct(["a", "b"], [1, "x"], [true]), setproduct([], [1]), transpose({ b = ["x", "y"], a = ["y"], c = [] })]
yamldecode("a: [1, -2.50, '3', yes, No, on, ~, null, 1.2.3, 10.0.0.1/8, 2Gi, x y]\nb: &b {c: y}\nd: *b\ne:\nf: |\n  g\n")
`
  .trim()
  .split('\n');

package policy

import (
	"cmp"
	"flag"
	"go/build"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var updateAPI = flag.Bool("update", false, "rewrite api.txt from the code")

const apiHeader = `# The exported API, which is the same on every target and under every build tag.
# A line is changed or removed only where users gain, with the upgrade step in
# CHANGELOG.md. TestAPI holds the code to this file, and
# "go test -run TestAPI ./internal/policy -update" rewrites it.
`

// A target is one build of the module.
type target struct {
	os, arch string
	tag      string
}

func (b target) String() string { return strings.TrimSpace(b.os + "/" + b.arch + " " + b.tag) }

func (b target) context() build.Context {
	return build.Context{GOOS: b.os, GOARCH: b.arch, Compiler: "gc", BuildTags: strings.Fields(b.tag), ReleaseTags: build.Default.ReleaseTags}
}

// targets takes both sides of the module's build constraints.
var targets = []target{
	{os: "linux", arch: "amd64"},
	{os: "linux", arch: "amd64", tag: "purego"},
	{os: "linux", arch: "arm64"},
	{os: "linux", arch: "386"},
	{os: "linux", arch: "arm"},
	{os: "linux", arch: "s390x"},
	{os: "darwin", arch: "arm64"},
	{os: "windows", arch: "amd64"},
	{os: "js", arch: "wasm"},
}

func recordedAPI(t testing.TB) (lines []string) {
	text, err := os.ReadFile("api.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

// apiChanges marks with - the lines that the code has lost, and with + those
// that it has gained.
func apiChanges(recorded, actual []string) (changes []string) {
	for _, line := range recorded {
		if !slices.Contains(actual, line) {
			changes = append(changes, "- "+line)
		}
	}
	for _, line := range actual {
		if !slices.Contains(recorded, line) {
			changes = append(changes, "+ "+line)
		}
	}
	return changes
}

func TestAPI(t *testing.T) {
	source, folders := readSource(t), publicFolders(t)
	if *updateAPI {
		var text strings.Builder
		text.WriteString(apiHeader)
		for _, folder := range folders {
			if lines := source.describe(targets[0], folder); len(lines) > 0 {
				text.WriteString("\n" + strings.Join(lines, "\n") + "\n")
			}
		}
		if err := os.WriteFile("api.txt", []byte(text.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	recorded := recordedAPI(t)
	for _, b := range targets {
		if changes := apiChanges(recorded, source.describe(b, folders...)); changes != nil {
			t.Fatalf("on %v the exported API differs from api.txt:\n%s\n"+
				"A line marked - breaks users' code: restore it, or give the upgrade step in CHANGELOG.md.\n"+
				"To record a change, make it on every target, and run: go test -run TestAPI ./internal/policy -update", b, strings.Join(changes, "\n"))
		}
		if testing.Short() {
			break
		}
	}
}

func TestPlantedAPIChanges(t *testing.T) {
	const folder, file = "poly1305", "poly1305/poly1305.go"
	recorded := slices.DeleteFunc(recordedAPI(t), func(line string) bool { return !strings.HasPrefix(line, folder+": ") })
	source := readSource(t)
	for _, c := range []struct {
		old, new string // a replacement in file
		extra    string // a new file
		on       target
		want     string // among the changes; if empty, there must be none
	}{
		{old: "func New(key ", new: "func New(renamed "},
		{extra: "package poly1305; func helper() {}; type inner struct{ X int }"},
		{old: "func Verify(", new: "func verify(", want: "- poly1305: func Verify(*[16]byte, []byte, *[32]byte) bool"},
		{old: "TagSize = ", new: "TagSize = 1 + ", want: "+ poly1305: const TagSize untyped int = 17"},
		{old: "Size() int", new: "Size() uint", want: "+ poly1305: func (*MAC) Size() uint"},
		{old: "(MAC) Format", new: "(*MAC) Format", want: "- poly1305: func (MAC) Format(fmt.State, rune)"},
		{old: "MAC struct {", new: "MAC struct { Key []byte;", want: "+ poly1305: field MAC.Key []byte"},
		{old: "_ [0]func()", new: "_ [0]int", want: "+ poly1305: type MAC is comparable"},
		{old: "MAC struct {", new: "MAC struct { inner;", extra: "package poly1305; type inner struct{ X int }", want: "+ poly1305: field MAC.X int"},
		{old: "MAC struct {", new: "MAC struct { error;", want: "+ poly1305: func (MAC) Error() string"},
		{extra: "package poly1305; var Default = New(nil)", want: "+ poly1305: var Default *MAC"},
		{extra: "package poly1305; type I interface{ M(); sealed() }", want: "+ poly1305: type I has unexported methods"},
		{extra: "//go:build arm64\n\npackage poly1305; func Fast() {}"},
		{extra: "//go:build arm64\n\npackage poly1305; func Fast() {}", on: target{os: "linux", arch: "arm64"}, want: "+ poly1305: func Fast()"},
	} {
		planted := source.with(file, strings.Replace(source.text[file], c.old, c.new, 1))
		if c.extra != "" {
			planted = planted.with(folder+"/planted.go", c.extra)
		}
		changes := apiChanges(recorded, planted.describe(cmp.Or(c.on, targets[0]), folder))
		if !strings.Contains(source.text[file], c.old) || c.want == "" && changes != nil || c.want != "" && !slices.Contains(changes, c.want) {
			t.Errorf("planted %q %q: got %q, want %q", c.new, c.extra, changes, c.want)
		}
	}
}

// Keys hold pointers and caches, so == would tell equal ones apart, and a map would miss them.
func TestPublicKeysAreNotComparable(t *testing.T) {
	comparable := regexp.MustCompile(`type (PublicKey|EncapsulationKey\d+) is comparable`)
	for _, line := range recordedAPI(t) {
		if comparable.MatchString(line) {
			t.Error(line)
		}
	}
}

package driver

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

var acrossPackages = map[string]string{
	"lib/lib.go": "package lib\n\nvar t [256]byte\n\nfunc Get(i byte) byte { return t[i] }\n",
	"p/a b.go":   "package p\n\nimport \"example.com/m/lib\"\n\n//ct:secret é\nfunc F(é byte) { lib.Get(é) }\n",
}

func TestSARIF(t *testing.T) {
	m := newModule(t, acrossPackages).with("GITHUB_WORKSPACE=")
	read := func(status int, pattern string) []sarifResult {
		o := m.standalone("-sarif", pattern)
		var log sarifLog
		if err := json.Unmarshal([]byte(o.stdout), &log); err != nil || o.status != status || !log.Runs[0].Invocations[0].Successful {
			t.Fatal(err, o.status, o.stdout, o.stderr)
		}
		return log.Runs[0].Results
	}
	if results := read(statusClean, "./lib"); results == nil || len(results) > 0 {
		t.Errorf("a clean package has the results %#v", results)
	}
	result := read(statusFindings, "./p")[0]
	var flow []string
	for _, step := range result.CodeFlows[0].Threads[0].Steps {
		at := step.Location.Physical
		flow = append(flow, fmt.Sprintf("%s %v %.25s", at.File.URI, at.Region, step.Location.Message.Text))
	}
	want := []string{"p/a%20b.go {6 8} parameter é is secret", "p/a%20b.go {6 25} a secret from parameter é", "lib/lib.go {5 33} it is used as an index"}
	if result.Rule != "call" || !slices.Equal(flow, want) {
		t.Errorf("the flow of a %s finding is\n%q, want\n%q", result.Rule, flow, want)
	}
	m.write("p/a b.go", "\n\n"+acrossPackages["p/a b.go"])
	if moved := read(statusFindings, "./p")[0]; moved.Fingerprints["ctlint/v1"] != result.Fingerprints["ctlint/v1"] {
		t.Error("moving a line changes its fingerprint")
	}
}

func TestGitHub(t *testing.T) {
	m := newModule(t, acrossPackages)
	dir := filepath.Base(m.dir)
	o := m.with("GITHUB_WORKSPACE="+filepath.Dir(m.dir)).standalone("-github", "./p")
	want := fmt.Sprintf("::error file=%[1]s/p/a b.go,line=6,col=25,title=ctlint call::%[1]s/p/a b.go line 6: [call] "+
		"a secret from parameter é is passed to lib.Get, which leaks it; pass it public data only, or cure the leak there if the code is yours"+
		"%%0A  %[1]s/p/a b.go line 6: parameter é is secret%%0A  %[1]s/lib/lib.go line 5: it is used as an index\n", dir)
	if o.stdout != want || o.status != statusFindings {
		t.Errorf("status %d with\n%swant\n%s", o.status, o.stdout, want)
	}
}

func TestNamesStayText(t *testing.T) {
	root := resolve(t.TempDir())
	all := []diagnostic{{Category: "call", message: message{Posn: filepath.Join(root, "a:b,c#%\n.go") + ":1:2", Message: "F[T](1) {0} \\ %0A\r\n::stop"}}}
	const command = "::error file=a%3Ab%2Cc#%25%0A.go,line=1,col=2,title=ctlint call::a:b,c#%25%0A.go line 1: F[T](1) {0} \\ %250A%0D%0A::stop\n"
	if got := annotations(root, all); got != command {
		t.Errorf("the annotation is\n%swant\n%s", got, command)
	}
	result := sarif(root, nil, all, true).Runs[0].Results[0]
	if uri := result.Locations[0].Physical.File.URI; uri != "./a:b,c%23%25%0A.go" {
		t.Errorf("the URI is %q", uri)
	}
	if text := result.Message.Text; text != "F\\[T\\](1) {{0}} \\\\ %0A\r\n::stop" {
		t.Errorf("the message is %q", text)
	}
}

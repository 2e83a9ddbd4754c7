package driver

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/baseline"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// The parts of SARIF 2.1.0 that ctlint writes.
type (
	sarifLog struct {
		Schema  string      `json:"$schema"`
		Version string      `json:"version"`
		Runs    [1]sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations [1]struct {
			Successful bool `json:"executionSuccessful"`
		} `json:"invocations"`
		Bases      map[string]sarifFile `json:"originalUriBaseIds"`
		ColumnKind string               `json:"columnKind"`
		Results    []sarifResult        `json:"results"`
	}
	sarifRule struct {
		ID          finding.Rule `json:"id"`
		Description sarifMessage `json:"shortDescription"`
	}
	sarifResult struct {
		Rule         finding.Rule      `json:"ruleId"`
		Level        string            `json:"level"`
		Message      sarifMessage      `json:"message"`
		Locations    [1]sarifLocation  `json:"locations"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		CodeFlows    []sarifCodeFlow   `json:"codeFlows,omitempty"`
	}
	sarifCodeFlow struct {
		Threads [1]struct {
			Steps []sarifStep `json:"locations"`
		} `json:"threadFlows"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
	}
	sarifLocation struct {
		Physical struct {
			File   sarifFile   `json:"artifactLocation"`
			Region sarifRegion `json:"region,omitzero"`
		} `json:"physicalLocation"`
		Message sarifMessage `json:"message,omitzero"`
	}
	sarifFile struct {
		URI  string `json:"uri"`
		Base string `json:"uriBaseId,omitempty"`
	}
	sarifRegion struct {
		Line   int `json:"startLine,omitzero"`
		Column int `json:"startColumn,omitzero"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
)

const sarifRoot = "%SRCROOT%"

// In a message, braces make a placeholder (section 3.11.5) and brackets a link (3.11.6).
var sarifText = strings.NewReplacer("{", "{{", "}", "}}", `\`, `\\`, "[", `\[`, "]", `\]`)

// sarif returns the log of a run, which is complete if every package was checked.
func sarif(root string, packages []listed, all []diagnostic, complete bool) sarifLog {
	run := sarifRun{
		Bases:      map[string]sarifFile{sarifRoot: {URI: strings.TrimSuffix(fileURI(root), "/") + "/"}},
		ColumnKind: "utf16CodeUnits",
		Results:    []sarifResult{},
	}
	run.Tool.Driver.Name = "ctlint"
	for _, rule := range slices.Sorted(maps.Keys(finding.Rules)) {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{rule, sarifMessage{finding.Rules[rule]}})
	}
	run.Invocations[0].Successful = complete

	n := newNamer(root, packages)
	locate := func(m message) (l sarifLocation) {
		at := parsePosn(m.Posn)
		l.Physical.File = sarifFile{URI: fileURI(at.file)}
		if name, ok := inRepository(root, at.file); ok {
			l.Physical.File = sarifFile{(&url.URL{Path: name}).String(), sarifRoot}
		}
		l.Physical.Region = sarifRegion{at.line, n.column(at)}
		return l
	}
	text := func(m message) sarifMessage { return sarifMessage{sarifText.Replace(m.Message)} }
	count := map[baseline.Entry]int{}
	for _, d := range all {
		key := n.entry(d).Key()
		count[key]++
		hash := sha256.Sum256([]byte(key.String()))
		d.Message = strings.TrimPrefix(d.Message, "["+d.Category+"] ")
		result := sarifResult{
			Rule: d.rule(), Level: "error", Message: text(d.message), Locations: [1]sarifLocation{locate(d.message)},
			Fingerprints: map[string]string{"ctlint/v1": fmt.Sprintf("%x:%d", hash[:16], count[key])},
		}
		if len(d.Related) > 0 {
			// The finding stands after the steps of its own package, and before those of a callee's.
			at := len(d.Related)
			for at > 1 && filepath.Dir(parsePosn(d.Related[at-1].Posn).file) != filepath.Dir(parsePosn(d.Posn).file) && d.rule() == finding.Call {
				at--
			}
			var flow sarifCodeFlow
			for _, m := range slices.Insert(slices.Clone(d.Related), at, d.message) {
				step := sarifStep{locate(m)}
				step.Location.Message = text(m)
				flow.Threads[0].Steps = append(flow.Threads[0].Steps, step)
			}
			result.CodeFlows = []sarifCodeFlow{flow}
		}
		run.Results = append(run.Results, result)
	}
	return sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", [1]sarifRun{run}}
}

func fileURI(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(name), "/")}).String()
}

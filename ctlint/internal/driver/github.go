package driver

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// repositoryRoot returns the directory from which SARIF and annotations name files.
func repositoryRoot() string { return resolve(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), ".")) }

// inRepository returns the name of a file from root, and whether it is below root.
func inRepository(root, file string) (string, bool) {
	rel, err := filepath.Rel(root, filepath.Join(resolve(filepath.Dir(file)), filepath.Base(file)))
	if err != nil || !filepath.IsLocal(rel) {
		return filepath.ToSlash(file), false
	}
	return filepath.ToSlash(rel), true
}

// Unescaped, these would end a workflow command or one of its properties.
var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotations returns a command of GitHub Actions for each finding.
func annotations(root string, all []diagnostic) string {
	// The job's log shows the message alone, so that has the positions too.
	line := func(m message) string {
		at := parsePosn(m.Posn)
		name, _ := inRepository(root, at.file)
		return fmt.Sprintf("%s line %d: %s", name, at.line, m.Message)
	}
	var out strings.Builder
	src := sources{}
	for _, d := range all {
		text := line(d.message)
		for _, step := range d.Related {
			text += "\n  " + line(step)
		}
		at := parsePosn(d.Posn)
		name, _ := inRepository(root, at.file)
		fmt.Fprintf(&out, "::error file=%s,line=%d,col=%d,title=%s::%s\n", commandProperty.Replace(name),
			at.line, max(src.column(at), 1), commandProperty.Replace("ctlint "+d.Category), commandData.Replace(text))
	}
	return out.String()
}

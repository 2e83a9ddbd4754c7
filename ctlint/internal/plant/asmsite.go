package plant

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// An Arch says how to plant leaks in the kernels of one architecture.
//
// Each mutant lies on a side path that never ends, so the registers that it
// overwrites cause no finding in the kernel, its caller or another mutant.
type Arch struct {
	Skip   string // jumps to the label planted# on a public condition
	Decls  string // data that the leaks use
	Picks  []Pick
	Routes []Route
	Leaks  []Leak
}

// A Pick finds sites by pattern, since generated kernels keep no line numbers.
type Pick struct {
	Pattern string // a whole instruction whose result is secret in any kernel
	Fetch   string // moves that result to where routes expect it; ${1} is the first group
}

var textLine = regexp.MustCompile(`(?m)^TEXT ·(\w+)`)

// InAssembly makes mutants in every assembly function of the build, bar the functions
// and files listed as having no secrets: one after the first instruction that
// each pick matches, one after the middle one and one after the last.
func (m *Module) InAssembly(arch Arch, noSecrets []string) ([]Mutant, error) {
	patterns := make([]*regexp.Regexp, len(arch.Picks))
	for i, pick := range arch.Picks {
		patterns[i] = regexp.MustCompile(`(?m)^\t(?:` + strings.ReplaceAll(pick.Pattern, " ", " +") + `)$`)
	}
	var mutants []Mutant
	var errs []error
	for _, file := range m.files {
		if path.Ext(file) != ".s" || slices.Contains(noSecrets, file) {
			continue
		}
		text, err := m.read(file)
		if err != nil {
			return nil, err
		}
		starts := textLine.FindAllSubmatchIndex(text, -1)
		for k, start := range starts {
			name, body := text[start[2]:start[3]], text[start[0]:]
			if k+1 < len(starts) {
				body = text[start[0]:starts[k+1][0]]
			}
			if slices.Contains(noSecrets, string(name)) {
				continue
			}
			before := len(mutants)
			for i, pattern := range patterns {
				for _, match := range spread(pattern.FindAllSubmatchIndex(body, -1)) {
					site := fmt.Sprintf("%s after %s", name, strings.Join(strings.Fields(string(body[match[0]:match[1]])), " "))
					enter := pattern.Expand([]byte(arch.Skip+"\n"), []byte(arch.Picks[i].Fetch), body, match)
					route, leak := pair(len(mutants), arch.Routes, arch.Leaks)
					route.Decls += "\n" + arch.Decls
					mutants = append(mutants, newMutant(site, file, start[0]+match[1], string(enter), "halt#:\nJMP halt#\nplanted#:", route, leak))
				}
			}
			if len(mutants) == before {
				errs = append(errs, fmt.Errorf("%s: no pick matches in %s; add one for an instruction of it that yields a secret", file, name))
			}
		}
	}
	return mutants, errors.Join(errs...)
}

// spread returns the first, the middle and the last of the matches.
func spread(matches [][]int) [][]int {
	if n := len(matches); n > 3 {
		return [][]int{matches[0], matches[n/2], matches[n-1]}
	}
	return matches
}

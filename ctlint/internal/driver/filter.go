package driver

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// A filter chooses findings by rule and by file. An empty list of rules or paths chooses all.
type filter struct {
	rules, excludeRules ruleList
	paths, excludePaths patternList
}

func (f filter) empty() bool {
	return len(f.rules)+len(f.excludeRules)+len(f.paths)+len(f.excludePaths) == 0
}

func (f filter) keeps(rule finding.Rule, file string) bool {
	matches := func(p pattern) bool { return p.matches(file) }
	return (f.rules == nil || slices.Contains(f.rules, rule)) && !slices.Contains(f.excludeRules, rule) &&
		(f.paths == nil || slices.ContainsFunc(f.paths, matches)) && !slices.ContainsFunc(f.excludePaths, matches)
}

// check refuses a misspelt -paths, under which any code would pass.
func (f filter) check(files []string) error {
	for _, p := range f.paths {
		if !slices.ContainsFunc(files, p.matches) {
			return fmt.Errorf("-paths: %q matches no file of the packages named", p.text)
		}
	}
	return nil
}

type ruleList []finding.Rule

func (l *ruleList) add(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		rule := finding.Rule(strings.TrimSpace(name))
		if finding.Rules[rule] == "" {
			return fmt.Errorf("no rule is named %q; the rules are %s", rule, slices.Sorted(maps.Keys(finding.Rules)))
		}
		*l = append(*l, rule)
	}
	return nil
}

// A pattern matches files and whole directories, much as a line of .gitignore does.
type pattern struct {
	text     string
	elements []string
}

type patternList []pattern

func (l *patternList) add(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		text = strings.TrimSpace(text)
		glob := filepath.ToSlash(text)
		if filepath.IsAbs(text) {
			glob = "./" + filepath.ToSlash(fromWorkingDir(text))
		}
		anywhere := glob != "." && glob != ".." && !strings.Contains(strings.TrimSuffix(glob, "/"), "/")
		p := pattern{text: text}
		if anywhere {
			p.elements = []string{"**"}
		}
		for element := range strings.SplitSeq(path.Clean(glob), "/") {
			if _, err := path.Match(element, ""); err != nil || text == "" {
				return fmt.Errorf("%q is not a pattern", text)
			}
			if element == "..." || element == "." {
				element = "**"
			}
			p.elements = append(p.elements, element)
		}
		*l = append(*l, p)
	}
	return nil
}

func (p pattern) matches(file string) bool {
	name := strings.Split(filepath.ToSlash(fromWorkingDir(file)), "/")
	// next[i] says that the elements so far match name[:i].
	next := make([]bool, len(name)+1)
	next[0] = true
	for _, element := range p.elements {
		before := next
		next = make([]bool, len(name)+1)
		for i := range next {
			if element == "**" {
				next[i] = before[i] || i > 0 && next[i-1]
			} else if i > 0 && before[i-1] {
				next[i], _ = path.Match(element, name[i-1])
			}
		}
	}
	return slices.Contains(next, true)
}

// fromWorkingDir returns the way from the working directory to a file, if there is one.
func fromWorkingDir(file string) string {
	dir, _ := filepath.Abs(".")
	if rel, err := filepath.Rel(dir, file); err == nil {
		return rel
	}
	return file
}

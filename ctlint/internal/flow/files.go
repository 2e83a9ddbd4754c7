package flow

import (
	"slices"
	"strconv"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// A fileTable holds the names of the files that a packed summary's steps stand
// in. The steps hold indexes, so that the summary's size, which is bounded, does
// not depend on the directory that the code is in.
type fileTable []string

// abridge returns a copy of path with indexes for names.
func (t *fileTable) abridge(path []finding.Step) []finding.Step {
	return mapSlice(path, func(s finding.Step) finding.Step {
		if name := s.Where.File; name != "" {
			if !slices.Contains(*t, name) {
				*t = append(*t, name)
			}
			s.Where.File = strconv.Itoa(slices.Index(*t, name))
		}
		return s
	})
}

// restore puts the names back.
func (t fileTable) restore(path []finding.Step) {
	for i, s := range path {
		if index, err := strconv.Atoi(s.Where.File); err == nil {
			path[i].Where.File = t[index]
		}
	}
}

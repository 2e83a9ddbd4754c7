package flow

import "testing"

// Coarsen makes every function skip the first n precisions, for the length of a test.
func Coarsen(t *testing.T, n int) {
	finest = precision(n)
	t.Cleanup(func() { finest = fine })
}

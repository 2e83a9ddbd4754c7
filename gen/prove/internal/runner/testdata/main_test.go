package main

import "testing"

// TestBatch is the program as Bochs runs it. Only a failure's output is shown.
func TestBatch(t *testing.T) {
	if !run() {
		t.Fail()
	}
}

// Package mxcsr tests that an amd64 kernel sets MXCSR as Intel's processors need.
package mxcsr

// Package scatter has assembly that stores through more than one pointer.
package scatter

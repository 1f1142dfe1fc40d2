// Package ridge fits linear models over sparse, named features.
package ridge

import "gonum.org/v1/gonum/floats"

// Features calls add with each feature of an example. Values of one name add up.
type Features func(add func(name string, value float64))

// Model holds a weight for each feature.
type Model map[string]float64

// Predict returns the model's value for an example.
func (m Model) Predict(features Features) float64 {
	sum := 0.0
	features(func(name string, value float64) { sum += m[name] * value })
	return sum
}

// Data is a set of examples. Its zero value is empty.
type Data struct {
	columns  map[string]int
	examples []example
}

type example struct {
	columns        []int
	values         []float64
	target, weight float64
}

// Add adds an example that counts weight times.
func (d *Data) Add(features Features, target, weight float64) {
	if d.columns == nil {
		d.columns = map[string]int{}
	}
	e := example{target: target, weight: weight}
	features(func(name string, value float64) {
		column, ok := d.columns[name]
		if !ok {
			column = len(d.columns)
			d.columns[name] = column
		}
		e.columns, e.values = append(e.columns, column), append(e.values, value)
	})
	d.examples = append(d.examples, e)
}

// Fit minimises the squared error plus penalty times the squared weights, by
// conjugate gradients. The same examples in the same order give the same model.
func (d *Data) Fit(penalty float64) Model {
	const maxSteps, tolerance = 500, 1e-12
	n := len(d.columns)
	weights, residual, curved := make([]float64, n), make([]float64, n), make([]float64, n)
	for _, e := range d.examples {
		e.addTo(residual, e.weight*e.target)
	}
	direction := append([]float64(nil), residual...)
	size := floats.Dot(residual, residual)
	for step, goal := 0, size*tolerance; step < maxSteps && size > goal; step++ {
		floats.ScaleTo(curved, penalty, direction)
		for _, e := range d.examples {
			e.addTo(curved, e.weight*e.dot(direction))
		}
		length := size / floats.Dot(direction, curved)
		floats.AddScaled(weights, length, direction)
		floats.AddScaled(residual, -length, curved)
		next := floats.Dot(residual, residual)
		floats.AddScaledTo(direction, residual, next/size, direction)
		size = next
	}
	model := make(Model, n)
	for name, column := range d.columns {
		model[name] = weights[column]
	}
	return model
}

func (e example) dot(vector []float64) float64 {
	sum := 0.0
	for i, column := range e.columns {
		sum += vector[column] * e.values[i]
	}
	return sum
}

func (e example) addTo(vector []float64, scale float64) {
	for i, column := range e.columns {
		vector[column] += scale * e.values[i]
	}
}

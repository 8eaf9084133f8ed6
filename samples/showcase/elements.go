package main

type element struct {
	number       int
	symbol, name string
	mass         float64
}

// periods holds the first four rows of the periodic table.
var periods = [][]element{
	{{1, "H", "Hydrogen", 1.008}, {2, "He", "Helium", 4.003}},
	{
		{3, "Li", "Lithium", 6.94}, {4, "Be", "Beryllium", 9.012}, {5, "B", "Boron", 10.81}, {6, "C", "Carbon", 12.011},
		{7, "N", "Nitrogen", 14.007}, {8, "O", "Oxygen", 15.999}, {9, "F", "Fluorine", 18.998}, {10, "Ne", "Neon", 20.18},
	},
	{
		{11, "Na", "Sodium", 22.99}, {12, "Mg", "Magnesium", 24.305}, {13, "Al", "Aluminium", 26.982}, {14, "Si", "Silicon", 28.085},
		{15, "P", "Phosphorus", 30.974}, {16, "S", "Sulfur", 32.06}, {17, "Cl", "Chlorine", 35.45}, {18, "Ar", "Argon", 39.95},
	},
	{
		{19, "K", "Potassium", 39.098}, {20, "Ca", "Calcium", 40.078}, {21, "Sc", "Scandium", 44.956}, {22, "Ti", "Titanium", 47.867},
		{23, "V", "Vanadium", 50.942}, {24, "Cr", "Chromium", 51.996}, {25, "Mn", "Manganese", 54.938}, {26, "Fe", "Iron", 55.845},
		{27, "Co", "Cobalt", 58.933}, {28, "Ni", "Nickel", 58.693}, {29, "Cu", "Copper", 63.546}, {30, "Zn", "Zinc", 65.38},
		{31, "Ga", "Gallium", 69.723}, {32, "Ge", "Germanium", 72.63}, {33, "As", "Arsenic", 74.922}, {34, "Se", "Selenium", 78.971},
		{35, "Br", "Bromine", 79.904}, {36, "Kr", "Krypton", 83.798},
	},
}

import './margin.ts'

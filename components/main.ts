import './app/stet-app.ts'

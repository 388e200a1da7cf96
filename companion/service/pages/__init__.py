"""The pages: functions from a request to HTML, which board/pages/view.js shows."""
